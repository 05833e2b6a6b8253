digest: '5d357ef76ee2b1e9'
columns:
- {name: hhi, mark: 6464f9ed, levels: [['no', 11219, e6315d6c], ['yes', 11053, fc73949f]]}
- {name: whi, mark: 2dc31106, levels: [['no', 13961, 95d32e17], ['yes', 8311, 4cd1c3f5]]}
- {name: hhi2, mark: 7ff4d41c, levels: [['no', 8696, cddd1840], ['yes', 13576, 14c7d9cb]]}
- {name: education, mark: 10d12fd4, levels: [[12years, 8677, 574c952a], [13-15years, 5790, 243b5c52], [16years, 3472, 9aecc711], [9-11years, 1771, c8e0d04d], [<9years, 1122, f4ea5ab6], ['>16years', 1440, 0e650e79]]}
- {name: race, mark: 9fdaeab8, levels: [[black, 1241, ffb5997f], [other, 171, 9383c0b7], [white, 20860, 4f6b97d5]]}
- {name: hispanic, mark: a0227528, levels: [['no', 20601, 1433210e], ['yes', 1671, ce71d0fe]]}
- {name: experience, mark: ef3688d6, numbers: [22272, 22.944167565, 11.638867722], decimals: 1}
- {name: kidslt6, mark: 97de407d, numbers: [22272, 0.34940732759, 0.66282496424]}
- {name: kids618, mark: fae4ecf9, numbers: [22272, 0.69100215517, 0.98647182105]}
- {name: husby, mark: cfdf3ec2, numbers: [22272, 27.096969558, 23.561171772], decimals: 3}
- {name: region, mark: 31a7dca0, levels: [[northcentral, 5491, 8497f5ec], [other, 5170, e14bd767], [south, 6778, 4bd779e8], [west, 4833, 30e9aad1]]}
- {name: whrswk, mark: 17f25866, numbers: [22272, 25.566810345, 18.710226717]}
