digest: '65bcee1de0955ab6'
columns:
- {name: height, mark: 3ac24663, numbers: [5473, 10.473232231, 18.958831646]}
- {name: lenght, mark: '16250550', numbers: [5473, 89.568244107, 114.71127632]}
- {name: area, mark: '46044269', numbers: [5473, 1198.4056276, 4848.9339025]}
- {name: eccen, mark: '41385932', numbers: [5473, 13.753976978, 30.700932068], decimals: 3}
- {name: p_black, mark: 9f235535, numbers: [5473, 0.36864242646, 0.17774050995], decimals: 3}
- {name: p_and, mark: 9e837b4e, numbers: [5473, 0.78505262196, 0.17064568689], decimals: 3}
- {name: mean_tr, mark: 6c487110, numbers: [5473, 6.2192782752, 69.072709446], decimals: 2}
- {name: blackpix, mark: 5fbde9fd, numbers: [5473, 365.93075096, 1270.2170221]}
- {name: blackand, mark: 8bf10b90, numbers: [5473, 741.10816737, 1881.3324044]}
- {name: wb_trans, mark: 2ce4029e, numbers: [5473, 106.66289055, 167.29307616]}
- {name: class, mark: 3453b962, levels: [['1', 4913, 08ba5ddd], ['2', 329, 6ce4a321], ['3', 28, d7cc4a55], ['4', 88, e684a58e], ['5', 115, 8103f871]]}
