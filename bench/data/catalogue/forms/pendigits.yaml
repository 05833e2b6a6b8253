digest: '4b98b9bcbe8e8e6b'
columns:
- {name: input1, mark: 7c7997cf, numbers: [10992, 38.814319505, 34.256224301]}
- {name: input2, mark: fb27c5f1, numbers: [10992, 85.120269287, 16.217832914]}
- {name: input3, mark: bef54049, numbers: [10992, 40.605622271, 26.341785834]}
- {name: input4, mark: 4a30560a, numbers: [10992, 83.774199418, 19.162774658]}
- {name: input5, mark: 17e3befe, numbers: [10992, 49.770378457, 34.098963394]}
- {name: input6, mark: 85949beb, numbers: [10992, 65.573144105, 26.995459603]}
- {name: input7, mark: 19b5a59c, numbers: [10992, 51.220251092, 30.575490269]}
- {name: input8, mark: 48d2c97b, numbers: [10992, 44.498999272, 29.904743221]}
- {name: input9, mark: 419e34f5, numbers: [10992, 56.868540757, 34.133976766]}
- {name: input10, mark: 57c250c3, numbers: [10992, 33.695960699, 27.250308648]}
- {name: input11, mark: '41714987', numbers: [10992, 60.516375546, 37.286389487]}
- {name: input12, mark: a56fc053, numbers: [10992, 34.826510189, 27.11874824]}
- {name: input13, mark: 35923db3, numbers: [10992, 55.022288937, 22.334523188]}
- {name: input14, mark: 19d75bad, numbers: [10992, 34.937045124, 33.153954807]}
- {name: input15, mark: 335d015a, numbers: [10992, 47.287481805, 41.758500208]}
- {name: input16, mark: a4462eaf, numbers: [10992, 28.845342067, 35.776466015]}
- {name: class, mark: ca27db66, levels: [['0', 1143, ff4fe03c], ['1', 1143, ec5340fd], ['2', 1144, 5e90c5ed], ['3', 1055, 4c238c3b], ['4', 1144, eaffb471], ['5', 1055, 558aed0d], ['6', 1056, 9e668e31], ['7', 1142, 1ea9ceb4], ['8', 1055, 8c173fa0], ['9', 1055, caa1ab6b]]}
