digest: '230fe2d7baf36930'
columns:
- {name: x-box, mark: 554f5e4c, numbers: [20000, 4.02355, 1.9131637142]}
- {name: y-box, mark: 25c7ec09, numbers: [20000, 7.0355, 3.3044726886]}
- {name: width, mark: 0df03950, numbers: [20000, 5.12185, 2.0145229156]}
- {name: high, mark: 27ebaa29, numbers: [20000, 5.37245, 2.2613338978]}
- {name: onpix, mark: df714a51, numbers: [20000, 3.50585, 2.1904031084]}
- {name: x-bar, mark: 736d6f4f, numbers: [20000, 6.8976, 2.0259847581]}
- {name: y-bar, mark: e836f59c, numbers: [20000, 7.50045, 2.3252956366]}
- {name: x2bar, mark: 4c1bc2d1, numbers: [20000, 4.6286, 2.6999003759]}
- {name: y2bar, mark: '83814923', numbers: [20000, 5.17865, 2.3807633602]}
- {name: xybar, mark: 35cf1c81, numbers: [20000, 8.28205, 2.4884127064]}
- {name: x2ybr, mark: c22a901f, numbers: [20000, 6.454, 2.631004371]}
- {name: xy2br, mark: 1b6c3a2e, numbers: [20000, 7.929, 2.08056699]}
- {name: x-ege, mark: 46f6700d, numbers: [20000, 3.0461, 2.332482538]}
- {name: xegvy, mark: c710950a, numbers: [20000, 8.33885, 1.5466837678]}
- {name: y-ege, mark: 6f603e92, numbers: [20000, 3.69175, 2.5670083633]}
- {name: yegvx, mark: abd6dffb, numbers: [20000, 7.8012, 1.6174296152]}
- {name: class, mark: a1eacacb, levels: [[A, 789, 42cc18d8], [B, 766, cfce4bf8], [C, 736, 20417e24], [D, 805, 7f67459e], [E, 768, 627662ed], [F, 775, 101b37a9], [G, 773, 19ca3af3], [H, 734, 104e045f], [I, 755, 20e3b5a5], [J, 747, b0579341], [K, 739, 5b6cafba], [L, 761, d34731e1], [M, 792, 618fa6ab], [N, 783, bc6d924c], [O, 753, 9206ceda], [P, 803, 972adc1c], [Q, 783, 577e08ef], [R, 758, 331eb25e], [S, 748, eb4c94cb], [T, 796, 895a4294], [U, 813, d2774873], [V, 764, 4a766f2a], [W, 752, 0f321242], [X, 787, 67c5ace9], [Y, 786, 31a9b927], [Z, 734, acedfd45]]}
