digest: 'f645cf61eb3c0c4a'
columns:
- {name: Administrative, mark: 833f0925, numbers: [12330, 2.3151662612, 3.3216494001]}
- {name: Administrative_Duration, mark: 8c4e915a, numbers: [12330, 80.818130576, 176.77155147], decimals: 2, round_up_from: [0.67859]}
- {name: Informational, mark: b50b65ed, numbers: [12330, 0.50356853204, 1.2701049182]}
- {name: Informational_Duration, mark: 3f04cfbf, numbers: [12330, 34.47238605, 140.743555], decimals: 2, round_up_from: [0.619048]}
- {name: ProductRelated, mark: 71b907eb, numbers: [12330, 31.731467964, 44.47369972]}
- {name: ProductRelated_Duration, mark: 32650dba, numbers: [12330, 1194.744485, 1913.5913132], decimals: 2, round_up_from: [0.734]}
- {name: BounceRates, mark: 4fcd5779, numbers: [12330, 0.022192911598, 0.048487223709], decimals: 4, round_up_from: [0.6785, 0.6569, 0.6513, 0.3517, 0.5334, 0.26, 0.3143, 0.6862]}
- {name: ExitRates, mark: d58015a8, numbers: [12330, 0.043073195458, 0.048594469872], decimals: 4, round_up_from: [0.6742, 0.703, 0.6589, 0.4769, 0.5468, 0.3537, 0.5026, 0.5627, 0.5831, 0.414, 0.4037, 0.4365, 0.5363, 0.367, 0.3679, 0.3038]}
- {name: PageValues, mark: 9ed05706, numbers: [12330, 5.889296837, 18.567729431], decimals: 3, round_up_from: [0.32702]}
- {name: SpecialDay, mark: 96ad67fa, numbers: [12330, 0.061427412814, 0.1989092066], decimals: 1}
- {name: Month, mark: b3044ce3, levels: [[Aug, 433, 9418d04f], [Dec, 1727, 91ad8881], [Feb, 184, 0e31453e], [Jul, 432, 5c1f6072], [June, 288, cb66699e], [Mar, 1907, 39eadcd6], [May, 3364, 0a4414a0], [Nov, 2998, 06c5126e], [Oct, 549, e0367339], [Sep, 448, 151c3a34]]}
- {name: OperatingSystems, mark: 4e1bda2b, levels: [['1', 2585, 203f1674], ['2', 6601, c815fdb0], ['3', 2555, 614e34bb], ['4', 478, f680620f], ['5', 6, 10d742e7], ['6', 19, 36a0e088], ['7', 7, ae184ba3], ['8', 79, 660fff70]]}
- {name: Browser, mark: 7faad15c, levels: [['1', 2462, e88fcf80], ['2', 7961, 2ee799e9], ['3', 105, 26c5cbb2], ['4', 736, b3020fcc], ['5', 467, bc122d69], ['6', 174, cda1901f], ['7', 49, ada5a3b6], ['8', 135, 62c40210], ['9', 1, 090769d6], ['10', 163, '77579638'], ['11', 6, 10d742e7], ['12', 10, 2503cc3c], ['13', 61, 5a2d6206]]}
- {name: Region, mark: d6263a97, levels: [['1', 4780, fda671b3], ['2', 1136, 2cc5ba5a], ['3', 2403, 9e15a448], ['4', 1182, 22c3a122], ['5', 318, 8e262cad], ['6', 805, 1c911a0b], ['7', 761, ffb3f498], ['8', 434, ed88f4d9], ['9', 511, 188a77cf]]}
- {name: TrafficType, mark: 00e1221b, levels: [['1', 2451, 56ed73eb], ['2', 3913, bbaec93e], ['3', 2052, 4496f124], ['4', 1069, 0b4d0586], ['5', 260, a4294207], ['6', 444, da09af7f], ['7', 40, 643f37d9], ['8', 343, f5fca5a8], ['9', 42, 74060e11], ['10', 450, a6442877], ['11', 247, e8a59ad0], ['12', 1, 50c3ceee], ['13', 738, 1e026ae5], ['14', 13, 47b651b5], ['15', 38, 84d9e30e], ['16', 3, 3dcde098], ['17', 1, ee8f9cf7], ['18', 10, 7904a959], ['19', 17, 48bf322a], ['20', 198, 346d7d90]]}
- {name: VisitorType, mark: 52a61044, levels: [[New_Visitor, 1694, ad108a77], [Other, 85, 83bc91e1], [Returning_Visitor, 10551, 6af6fd19]]}
- {name: Weekend, mark: 512db632, levels: [['FALSE', 9462, 2752ef47], ['TRUE', 2868, 74712a2c]]}
- {name: Revenue, mark: 0f3dc920, levels: [['FALSE', 10422, 0cf1a3b3], ['TRUE', 1908, 8ed275bf]]}
