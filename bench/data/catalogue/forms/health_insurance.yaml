digest: '5d357ef76ee2b1e9'
columns:
- {name: hhi, mark: f812a92f, levels: [['no', 11219, 3a776024], ['yes', 11053, eaa91e1d]]}
- {name: whi, mark: c39a935e, levels: [['no', 13961, 9bf4d359], ['yes', 8311, 892baae9]]}
- {name: hhi2, mark: 29a9e3f9, levels: [['no', 8696, 990f5c70], ['yes', 13576, 8c1121d2]]}
- {name: education, mark: a91e9352, levels: [[12years, 8677, 528dbb74], [13-15years, 5790, 9da06779], [16years, 3472, 8aef4952], [9-11years, 1771, 1a67e7e7], [<9years, 1122, 2c2bc9f4], ['>16years', 1440, 636f6025]]}
- {name: race, mark: '18794880', levels: [[black, 1241, d7815e74], [other, 171, 03d72c71], [white, 20860, 49c7f35c]]}
- {name: hispanic, mark: a5108c57, levels: [['no', 20601, b9b84971], ['yes', 1671, 6b6834d1]]}
- {name: experience, mark: 69cfe499, numbers: [22272, 22.944167565, 11.638867722], decimals: 1}
- {name: kidslt6, mark: 70228dd6, numbers: [22272, 0.34940732759, 0.66282496424]}
- {name: kids618, mark: e51f819c, numbers: [22272, 0.69100215517, 0.98647182105]}
- {name: husby, mark: 482cdec5, numbers: [22272, 27.096969558, 23.561171772], decimals: 3}
- {name: region, mark: cbed1b4e, levels: [[northcentral, 5491, 75e6a6b5], [other, 5170, 78ebdaac], [south, 6778, f96b659d], [west, 4833, 3ce29743]]}
- {name: whrswk, mark: ba6662d0, numbers: [22272, 25.566810345, 18.710226717]}
