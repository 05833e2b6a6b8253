digest: 'f645cf61eb3c0c4a'
columns:
- {name: Administrative, mark: 57b0363e, numbers: [12330, 2.3151662612, 3.3216494001]}
- {name: Administrative_Duration, mark: cbc8b087, numbers: [12330, 80.818130576, 176.77155147], decimals: 2, round_up_from: [0.67859]}
- {name: Informational, mark: 3e306257, numbers: [12330, 0.50356853204, 1.2701049182]}
- {name: Informational_Duration, mark: 8321cadc, numbers: [12330, 34.47238605, 140.743555], decimals: 2, round_up_from: [0.619048]}
- {name: ProductRelated, mark: 27c6e789, numbers: [12330, 31.731467964, 44.47369972]}
- {name: ProductRelated_Duration, mark: 706dc0b1, numbers: [12330, 1194.744485, 1913.5913132], decimals: 2, round_up_from: [0.734]}
- {name: BounceRates, mark: 5a228cb8, numbers: [12330, 0.022192911598, 0.048487223709], decimals: 4, round_up_from: [0.6785, 0.6569, 0.6513, 0.3517, 0.5334, 0.26, 0.3143, 0.6862]}
- {name: ExitRates, mark: a91e4e42, numbers: [12330, 0.043073195458, 0.048594469872], decimals: 4, round_up_from: [0.6742, 0.703, 0.6589, 0.4769, 0.5468, 0.3537, 0.5026, 0.5627, 0.5831, 0.414, 0.4037, 0.4365, 0.5363, 0.367, 0.3679, 0.3038]}
- {name: PageValues, mark: b88b80f9, numbers: [12330, 5.889296837, 18.567729431], decimals: 3, round_up_from: [0.32702]}
- {name: SpecialDay, mark: 419c4432, numbers: [12330, 0.061427412814, 0.1989092066], decimals: 1}
- {name: Month, mark: fc77f34e, levels: [[Aug, 433, 240fefe5], [Dec, 1727, 61fc9ef4], [Feb, 184, 903d1bd8], [Jul, 432, 4cd13202], [June, 288, efe87d8f], [Mar, 1907, 66297d29], [May, 3364, 3fab4712], [Nov, 2998, 6b485ed2], [Oct, 549, fd03fe0f], [Sep, 448, e6b4f3c6]]}
- {name: OperatingSystems, mark: ef1a4515, levels: [['1', 2585, f2921bbc], ['2', 6601, 72e8273f], ['3', 2555, '22305583'], ['4', 478, e99cdb6e], ['5', 6, df17e201], ['6', 19, 0433e1e1], ['7', 7, 1ecd430c], ['8', 79, d478f44b]]}
- {name: Browser, mark: e1914f3f, levels: [['1', 2462, f18bdc78], ['2', 7961, 555a1e0d], ['3', 105, 0738de56], ['4', 736, 62b286be], ['5', 467, 900a65da], ['6', 174, f8e79855], ['7', 49, 16a59403], ['8', 135, a10712eb], ['9', 1, 76e49919], ['10', 163, 6bb11730], ['11', 6, df17e201], ['12', 10, bee57b64], ['13', 61, d5d65cc0]]}
- {name: Region, mark: 4ffd4bde, levels: [['1', 4780, a42a09cf], ['2', 1136, 57bfcbfb], ['3', 2403, 4d7aba49], ['4', 1182, bda0478d], ['5', 318, 082568a8], ['6', 805, e3342fb8], ['7', 761, d9ff9c0b], ['8', 434, 0cbb2ee0], ['9', 511, 6ec0343a]]}
- {name: TrafficType, mark: 7610a713, levels: [['1', 2451, 93086d53], ['2', 3913, 070b6d54], ['3', 2052, f4e134a4], ['4', 1069, 3618bc50], ['5', 260, 1a7485a6], ['6', 444, ea5e36df], ['7', 40, 984f9787], ['8', 343, c2e1ec9c], ['9', 42, 7014b290], ['10', 450, b5b9cd2e], ['11', 247, e6d43bdd], ['12', 1, 80f299e6], ['13', 738, 918ebac0], ['14', 13, f818acbc], ['15', 38, 2e7ec7c0], ['16', 3, c9371895], ['17', 1, d789e832], ['18', 10, ad6f596d], ['19', 17, 73e252b4], ['20', 198, 1af93137]]}
- {name: VisitorType, mark: 3835f874, levels: [[New_Visitor, 1694, 13f8f120], [Other, 85, 4a3c3c6d], [Returning_Visitor, 10551, e9a4419b]]}
- {name: Weekend, mark: 9095c215, levels: [['FALSE', 9462, bbe0cb63], ['TRUE', 2868, 8bf8a3c5]]}
- {name: Revenue, mark: 9c68a2ec, levels: [['FALSE', 10422, 58da8425], ['TRUE', 1908, eefeeb03]]}
