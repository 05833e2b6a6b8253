digest: '65bcee1de0955ab6'
columns:
- {name: height, mark: 2634107e, numbers: [5473, 10.473232231, 18.958831646]}
- {name: lenght, mark: 8bd647df, numbers: [5473, 89.568244107, 114.71127632]}
- {name: area, mark: 86d8fe17, numbers: [5473, 1198.4056276, 4848.9339025]}
- {name: eccen, mark: e9d80647, numbers: [5473, 13.753976978, 30.700932068], decimals: 3}
- {name: p_black, mark: '44916921', numbers: [5473, 0.36864242646, 0.17774050995], decimals: 3}
- {name: p_and, mark: 62829b4a, numbers: [5473, 0.78505262196, 0.17064568689], decimals: 3}
- {name: mean_tr, mark: d6f8e38b, numbers: [5473, 6.2192782752, 69.072709446], decimals: 2}
- {name: blackpix, mark: 793dafba, numbers: [5473, 365.93075096, 1270.2170221]}
- {name: blackand, mark: fe593904, numbers: [5473, 741.10816737, 1881.3324044]}
- {name: wb_trans, mark: d861e467, numbers: [5473, 106.66289055, 167.29307616]}
- {name: class, mark: ea4e3269, levels: [['1', 4913, fc66c031], ['2', 329, f6f758a6], ['3', 28, '50185808'], ['4', 88, 20436e4e], ['5', 115, 98b5966b]]}
