digest: 'a292f204368ff297'
columns:
- {name: F1, mark: de879370, numbers: [45730, 9871.5969954, 4058.0936634], decimals: 2}
- {name: F2, mark: 5db1dcac, numbers: [45730, 3017.3671745, 1464.3086524], decimals: 2}
- {name: F3, mark: c9112c2f, numbers: [45730, 0.30239188104, 0.062885146655], decimals: 5}
- {name: F4, mark: b5e4fac4, numbers: [45730, 103.49243301, 55.424378594], decimals: 4}
- {name: F5, mark: 4d806f0c, numbers: [45730, 1368299.0172, 564030.52134], decimals: 4}
- {name: F6, mark: '57326544', numbers: [45730, 145.6380612, 69.99846479], decimals: 4}
- {name: F7, mark: 21e15c36, numbers: [45730, 3989.7559895, 1993.5527776], decimals: 2}
- {name: F8, mark: a4e2b3d0, numbers: [45730, 69.975071069, 56.492825284]}
- {name: F9, mark: e167805c, numbers: [45730, 34.523663663, 5.9796900949], decimals: 4}
- {name: RMSD, mark: 62d45245, numbers: [45730, 7.7485284277, 6.118244779], decimals: 3}
