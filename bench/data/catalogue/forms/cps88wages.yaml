digest: '3429fb2a11d32bdc'
columns:
- {name: education, mark: 29487d2c, numbers: [28155, 13.067874267, 2.8996309741]}
- {name: experience, mark: e2be8a92, numbers: [28155, 18.199928965, 13.079000699]}
- {name: ethnicity, mark: c55d8f9a, levels: [[afam, 2232, 05b03070], [cauc, 25923, 0bf0eae3]]}
- {name: smsa, mark: 0adc6264, levels: [['no', 7223, 101fdbb5], ['yes', 20932, 01813f9e]]}
- {name: region, mark: f4cc93a0, levels: [[midwest, 6863, be84fc2e], [northeast, 6441, '59853527'], [south, 8760, 4b48c808], [west, 6091, ae4e21f5]]}
- {name: parttime, mark: 2fdc216d, levels: [['no', 25631, 9c06b806], ['yes', 2524, 759a634c]]}
- {name: wage, mark: 64759e40, numbers: [28155, 603.72684639, 453.53929546], decimals: 2}
