digest: '1cd4c82ef8e5eb22'
columns:
- {name: A1, mark: 5673ac56, levels: [[a, 210, c4504935], [b, 468, 77c73fe0]]}
- {name: A2, mark: 3467402c, numbers: [678, 31.568171091, 11.949040762], decimals: 2}
- {name: A3, mark: 14db2f47, numbers: [690, 4.7587246377, 4.9745545759], decimals: 3}
- {name: A4, mark: 8456a6f1, levels: [[l, 2, d80b82a0], [u, 519, a0de625d], [y, 163, e23f26cf]]}
- {name: A5, mark: 8456a6f1, levels: [[g, 519, a0de625d], [gg, 2, d80b82a0], [p, 163, e23f26cf]]}
- {name: A6, mark: cb82eab3, levels: [[aa, 54, 963facff], [c, 137, 1f13b223], [cc, 41, ee948eda], [d, 30, f599220d], [e, 25, 93cd5965], [ff, 53, 6c8c4de1], [i, 59, 0062214f], [j, 10, a178cf77], [k, 51, 3b77b2f9], [m, 38, '75114213'], [q, 78, 4754386d], [r, 3, a5ac6033], [w, 64, b8399610], [x, 38, 37d70e77]]}
- {name: A7, mark: 7930b4ee, levels: [[bb, 59, cb0657e1], [dd, 6, 88ea0b3e], [ff, 57, 2c4cd7f9], [h, 138, 56fba11c], [j, 8, 802847c0], [n, 4, 089d4e21], [o, 2, 77ac4927], [v, 399, 90c60993], [z, 8, 60df157c]]}
- {name: A8, mark: 91ba9eba, numbers: [690, 2.2234057971, 3.3440874703], decimals: 3}
- {name: A9, mark: ee1ad5dc, levels: [[f, 329, ad5bb8f4], [t, 361, 3e0ac449]]}
- {name: A10, mark: 334abfb0, levels: [[f, 395, 0d93a947], [t, 295, ddd2d3f7]]}
- {name: A11, mark: ad62f20d, numbers: [690, 2.4, 4.8594148869]}
- {name: A12, mark: e0b7e505, levels: [[f, 374, 6d6c80ef], [t, 316, 7df9fc4e]]}
- {name: A13, mark: 1ce037af, levels: [[g, 625, 6382cc02], [p, 8, cec06c06], [s, 57, b9234535]]}
- {name: A14, mark: c41a0aec, numbers: [677, 184.01477105, 173.67835538]}
- {name: A15, mark: 59be8add, numbers: [690, 1017.3855072, 5206.3257927]}
- {name: class, mark: 915b8f94, levels: [[+, 307, 11114d80], ['-', 383, da552fbe]]}
