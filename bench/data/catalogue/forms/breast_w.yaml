digest: '769b9b8524721fbe'
columns:
- {name: Clump_Thickness, mark: fc91ba6b, numbers: [699, 4.417739628, 2.8137258171]}
- {name: Cell_Size_Uniformity, mark: b87325ca, numbers: [699, 3.1344778255, 3.0492755969]}
- {name: Cell_Shape_Uniformity, mark: 6a36acb0, numbers: [699, 3.2074391989, 2.9697861746]}
- {name: Marginal_Adhesion, mark: 7b01899a, numbers: [699, 2.8068669528, 2.8533360338]}
- {name: Single_Epi_Cell_Size, mark: 488d3752, numbers: [699, 3.2160228898, 2.2127154143]}
- {name: Bare_Nuclei, mark: 33a96579, numbers: [683, 3.5446559297, 3.6411886452]}
- {name: Bland_Chromatin, mark: 258784bd, numbers: [699, 3.4377682403, 2.4366194476]}
- {name: Normal_Nucleoli, mark: 45ba97af, numbers: [699, 2.8669527897, 3.0514488244]}
- {name: Mitoses, mark: 98c75365, numbers: [699, 1.5894134478, 1.7138506952]}
- {name: Class, mark: 20142ef0, levels: [[benign, 458, 3a7a9e3e], [malignant, 241, 905aadc7]]}
