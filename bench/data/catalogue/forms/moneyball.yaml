digest: '36e7b243c7ed9eda'
columns:
- {name: Team, mark: 386b809d, levels: [[ANA, 8, d369f2fc], [ARI, 15, 484c5803], [ATL, 43, 8ad83e65], [BAL, 47, 5821d267], [BOS, 47, 2c902231], [CAL, 28, 499f1258], [CHC, 47, '33812922'], [CHW, 47, 7c9c2692], [CIN, 47, 072c9418], [CLE, 47, 29d6915e], [COL, 18, 4d79b425], [DET, 47, 27c30c5e], [FLA, 17, 65d58fbd], [HOU, 47, 578ac158], [KCA, 6, a7c2e729], [KCR, 40, d9a32184], [LAA, 11, 263fb633], [LAD, 47, b7d30d82], [MIA, 1, 30bdf859], [MIL, 39, 755a6619], [MIN, 47, 4e174cbc], [MLN, 4, e2f88d8c], [MON, 32, 246b0294], [NYM, 47, b06b15df], [NYY, 47, 26d773a2], [OAK, 41, 2aaaf983], [PHI, 47, 0173b63d], [PIT, 47, c715b5ec], [SDP, 40, a564265e], [SEA, 33, a1f752f7], [SEP, 1, fa8cc31f], [SFG, 47, 2ff6ef7e], [STL, 47, 2d2b020a], [TBD, 10, 3a163849], [TBR, 5, 147fb257], [TEX, 37, d4986a07], [TOR, 33, 18a2065b], [WSA, 10, 7afd7d85], [WSN, 8, 4d828942]]}
- {name: League, mark: 5449e387, levels: [[AL, 616, 55929a99], [NL, 616, fbe80331]]}
- {name: Year, mark: 9da626fd, numbers: [1232, 1988.9577922, 14.813609408]}
- {name: RA, mark: e812076d, numbers: [1232, 715.08198052, 93.042149016]}
- {name: W, mark: '52843276', numbers: [1232, 80.904220779, 11.453487887]}
- {name: OBP, mark: c69ccb0a, numbers: [1232, 0.32633116883, 0.015006678251], decimals: 3}
- {name: SLG, mark: 052c7e0b, numbers: [1232, 0.39734172078, 0.033253394705], decimals: 3}
- {name: BA, mark: bcd119e7, numbers: [1232, 0.25927272727, 0.012901989541], decimals: 3}
- {name: Playoffs, mark: 349803b7, numbers: [1232, 0.19805194805, 0.39853152187]}
- {name: RankSeason, mark: 0209abf6, numbers: [244, 3.1229508197, 1.7347833467]}
- {name: RankPlayoffs, mark: b702b1dc, numbers: [244, 2.7172131148, 1.0929875303]}
- {name: G, mark: 9d081d34, numbers: [1232, 161.91883117, 0.62411178242]}
- {name: OOBP, mark: 15ff1f8f, numbers: [420, 0.33226428571, 0.01527709648], decimals: 3}
- {name: OSLG, mark: a34e8bf4, numbers: [420, 0.41974285714, 0.026478033509], decimals: 3}
- {name: RS, mark: 56bd7773, numbers: [1232, 715.08198052, 91.497137845]}
