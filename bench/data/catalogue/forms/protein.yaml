digest: 'a292f204368ff297'
columns:
- {name: F1, mark: 541e62bd, numbers: [45730, 9871.5969954, 4058.0936634], decimals: 2}
- {name: F2, mark: ec58e95c, numbers: [45730, 3017.3671745, 1464.3086524], decimals: 2}
- {name: F3, mark: 57d27c0b, numbers: [45730, 0.30239188104, 0.062885146655], decimals: 5}
- {name: F4, mark: e6462a58, numbers: [45730, 103.49243301, 55.424378594], decimals: 4}
- {name: F5, mark: 00fefa34, numbers: [45730, 1368299.0172, 564030.52134], decimals: 4}
- {name: F6, mark: 11a6e392, numbers: [45730, 145.6380612, 69.99846479], decimals: 4}
- {name: F7, mark: 449068ea, numbers: [45730, 3989.7559895, 1993.5527776], decimals: 2}
- {name: F8, mark: 85c9e379, numbers: [45730, 69.975071069, 56.492825284]}
- {name: F9, mark: a1b1269c, numbers: [45730, 34.523663663, 5.9796900949], decimals: 4}
- {name: RMSD, mark: 1e100a6f, numbers: [45730, 7.7485284277, 6.118244779], decimals: 3}
