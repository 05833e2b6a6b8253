digest: '1cd4c82ef8e5eb22'
columns:
- {name: A1, mark: 916b795e, levels: [[a, 210, 19b36af2], [b, 468, 2e4c1049]]}
- {name: A2, mark: c5ef99ab, numbers: [678, 31.568171091, 11.949040762], decimals: 2}
- {name: A3, mark: 34c258ab, numbers: [690, 4.7587246377, 4.9745545759], decimals: 3}
- {name: A4, mark: 670fb776, levels: [[l, 2, 7b935d7e], [u, 519, 2ba3c9d9], [y, 163, 7147c980]]}
- {name: A5, mark: 670fb776, levels: [[g, 519, 2ba3c9d9], [gg, 2, 7b935d7e], [p, 163, 7147c980]]}
- {name: A6, mark: 6042127c, levels: [[aa, 54, 1d25b365], [c, 137, 857912f6], [cc, 41, 06dfe017], [d, 30, 8cc8b08b], [e, 25, e578b4ef], [ff, 53, 2e0a3b19], [i, 59, 54e9e953], [j, 10, 22efdc97], [k, 51, b9956748], [m, 38, ff7e1ed5], [q, 78, 03d5980d], [r, 3, 47340b4e], [w, 64, 7998e73b], [x, 38, cf856437]]}
- {name: A7, mark: fb6a7ca5, levels: [[bb, 59, 01579121], [dd, 6, d1686c12], [ff, 57, 20f4b419], [h, 138, b843ce5b], [j, 8, d9383162], [n, 4, 1a2562a6], [o, 2, c65684ed], [v, 399, b7ce7e49], [z, 8, f1646af5]]}
- {name: A8, mark: '99638096', numbers: [690, 2.2234057971, 3.3440874703], decimals: 3}
- {name: A9, mark: efe8f35e, levels: [[f, 329, 9321e6f0], [t, 361, e8ea2eb6]]}
- {name: A10, mark: 0bf4e8c1, levels: [[f, 395, 35d17c7a], [t, 295, 463a992b]]}
- {name: A11, mark: ebd6741b, numbers: [690, 2.4, 4.8594148869]}
- {name: A12, mark: 9548739c, levels: [[f, 374, 2c8e3a01], [t, 316, 4f7ddba4]]}
- {name: A13, mark: 2f7105a6, levels: [[g, 625, 4e980180], [p, 8, 77f9ec55], [s, 57, b57a27d0]]}
- {name: A14, mark: afdd35b8, numbers: [677, 184.01477105, 173.67835538]}
- {name: A15, mark: 0ce730af, numbers: [690, 1017.3855072, 5206.3257927]}
- {name: class, mark: a8696a76, levels: [[+, 307, ea56a68b], ['-', 383, 91b56f1b]]}
