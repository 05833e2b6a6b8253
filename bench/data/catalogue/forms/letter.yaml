digest: '230fe2d7baf36930'
columns:
- {name: x-box, mark: 4ca5b08d, numbers: [20000, 4.02355, 1.9131637142]}
- {name: y-box, mark: ea2a4de2, numbers: [20000, 7.0355, 3.3044726886]}
- {name: width, mark: ba5fd83a, numbers: [20000, 5.12185, 2.0145229156]}
- {name: high, mark: 7f730150, numbers: [20000, 5.37245, 2.2613338978]}
- {name: onpix, mark: 0758fdc3, numbers: [20000, 3.50585, 2.1904031084]}
- {name: x-bar, mark: fc9abadd, numbers: [20000, 6.8976, 2.0259847581]}
- {name: y-bar, mark: bd723615, numbers: [20000, 7.50045, 2.3252956366]}
- {name: x2bar, mark: 98713c3b, numbers: [20000, 4.6286, 2.6999003759]}
- {name: y2bar, mark: c001070c, numbers: [20000, 5.17865, 2.3807633602]}
- {name: xybar, mark: f33f63f4, numbers: [20000, 8.28205, 2.4884127064]}
- {name: x2ybr, mark: 156edcbe, numbers: [20000, 6.454, 2.631004371]}
- {name: xy2br, mark: d038d5e5, numbers: [20000, 7.929, 2.08056699]}
- {name: x-ege, mark: d63533a9, numbers: [20000, 3.0461, 2.332482538]}
- {name: xegvy, mark: 22c0f5f0, numbers: [20000, 8.33885, 1.5466837678]}
- {name: y-ege, mark: 2f7d2735, numbers: [20000, 3.69175, 2.5670083633]}
- {name: yegvx, mark: 72e9c718, numbers: [20000, 7.8012, 1.6174296152]}
- {name: class, mark: d1b7e742, levels: [[A, 789, e8e838a3], [B, 766, 66f3b5b7], [C, 736, 8b2b03a2], [D, 805, 8849186c], [E, 768, 75545b45], [F, 775, 57aa78be], [G, 773, 2fa0794f], [H, 734, ee4e2777], [I, 755, 05802b44], [J, 747, 7fe763e0], [K, 739, 3ea73af6], [L, 761, 6815b75d], [M, 792, 13a01f2d], [N, 783, 1acf8e64], [O, 753, 892ec906], [P, 803, ef437196], [Q, 783, a581d8d3], [R, 758, '79948405'], [S, 748, 5d00fd4d], [T, 796, a6f1da4f], [U, 813, e8d78fb3], [V, 764, 8c7b5595], [W, 752, 25ba70b3], [X, 787, e3e753c8], [Y, 786, 94dc23ec], [Z, 734, f414bd2f]]}
