digest: '4b98b9bcbe8e8e6b'
columns:
- {name: input1, mark: 71e02e68, numbers: [10992, 38.814319505, 34.256224301]}
- {name: input2, mark: 5ba0b93a, numbers: [10992, 85.120269287, 16.217832914]}
- {name: input3, mark: 2a70d4da, numbers: [10992, 40.605622271, 26.341785834]}
- {name: input4, mark: 6ac59cb1, numbers: [10992, 83.774199418, 19.162774658]}
- {name: input5, mark: ec404352, numbers: [10992, 49.770378457, 34.098963394]}
- {name: input6, mark: 1bccc7b3, numbers: [10992, 65.573144105, 26.995459603]}
- {name: input7, mark: d7385653, numbers: [10992, 51.220251092, 30.575490269]}
- {name: input8, mark: 46c11a2f, numbers: [10992, 44.498999272, 29.904743221]}
- {name: input9, mark: d9c52df7, numbers: [10992, 56.868540757, 34.133976766]}
- {name: input10, mark: beb4f48b, numbers: [10992, 33.695960699, 27.250308648]}
- {name: input11, mark: 42ca2850, numbers: [10992, 60.516375546, 37.286389487]}
- {name: input12, mark: 47c37594, numbers: [10992, 34.826510189, 27.11874824]}
- {name: input13, mark: 1995cfe3, numbers: [10992, 55.022288937, 22.334523188]}
- {name: input14, mark: 8aabaf98, numbers: [10992, 34.937045124, 33.153954807]}
- {name: input15, mark: 1793fde9, numbers: [10992, 47.287481805, 41.758500208]}
- {name: input16, mark: eaf3db98, numbers: [10992, 28.845342067, 35.776466015]}
- {name: class, mark: 65fd5379, levels: [['0', 1143, ebe05dc3], ['1', 1143, 1f013359], ['2', 1144, 0e8c74fd], ['3', 1055, f2d94c41], ['4', 1144, e732f9a9], ['5', 1055, 9f8654c2], ['6', 1056, 8a42227a], ['7', 1142, 77b9792f], ['8', 1055, 94020ccd], ['9', 1055, ed35b357]]}
