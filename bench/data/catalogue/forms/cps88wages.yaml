digest: '3429fb2a11d32bdc'
columns:
- {name: education, mark: 76e90f0a, numbers: [28155, 13.067874267, 2.8996309741]}
- {name: experience, mark: 38aacba1, numbers: [28155, 18.199928965, 13.079000699]}
- {name: ethnicity, mark: 62270d4c, levels: [[afam, 2232, d76c7442], [cauc, 25923, 5a571b8f]]}
- {name: smsa, mark: 72779dc7, levels: [['no', 7223, ce5e7121], ['yes', 20932, 63651eb0]]}
- {name: region, mark: 489a5062, levels: [[midwest, 6863, 86bb0843], [northeast, 6441, 2d16e0ba], [south, 8760, 2bf74026], [west, 6091, 51fa66ad]]}
- {name: parttime, mark: 0a5c7fb2, levels: [['no', 25631, 17b2ad2b], ['yes', 2524, 1a10e2a6]]}
- {name: wage, mark: 48f4249a, numbers: [28155, 603.72684639, 453.53929546], decimals: 2}
