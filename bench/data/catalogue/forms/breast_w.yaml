digest: '769b9b8524721fbe'
columns:
- {name: Clump_Thickness, mark: 88842fd2, numbers: [699, 4.417739628, 2.8137258171]}
- {name: Cell_Size_Uniformity, mark: de5be30c, numbers: [699, 3.1344778255, 3.0492755969]}
- {name: Cell_Shape_Uniformity, mark: ad9fb995, numbers: [699, 3.2074391989, 2.9697861746]}
- {name: Marginal_Adhesion, mark: f505a497, numbers: [699, 2.8068669528, 2.8533360338]}
- {name: Single_Epi_Cell_Size, mark: 6e452d5b, numbers: [699, 3.2160228898, 2.2127154143]}
- {name: Bare_Nuclei, mark: a3a2fa5c, numbers: [683, 3.5446559297, 3.6411886452]}
- {name: Bland_Chromatin, mark: 99d1ca8e, numbers: [699, 3.4377682403, 2.4366194476]}
- {name: Normal_Nucleoli, mark: 224ea417, numbers: [699, 2.8669527897, 3.0514488244]}
- {name: Mitoses, mark: 086017af, numbers: [699, 1.5894134478, 1.7138506952]}
- {name: Class, mark: a3727cfc, levels: [[benign, 458, c5b7d3d8], [malignant, 241, d8e94119]]}
