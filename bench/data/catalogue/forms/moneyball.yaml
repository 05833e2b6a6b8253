digest: '36e7b243c7ed9eda'
columns:
- {name: Team, mark: 3bfd8cdc, levels: [[ANA, 8, 8a16f1eb], [ARI, 15, aad09edb], [ATL, 43, 938c685d], [BAL, 47, 3ec7fd86], [BOS, 47, aad33f03], [CAL, 28, d9b0c975], [CHC, 47, d155287c], [CHW, 47, e67d6997], [CIN, 47, e4ae2c2a], [CLE, 47, f9f6bf42], [COL, 18, 502d0e5e], [DET, 47, 55ecadde], [FLA, 17, e616ca15], [HOU, 47, 235257b3], [KCA, 6, d368bb24], [KCR, 40, 925bd889], [LAA, 11, 1d3eabf6], [LAD, 47, 5aeb916a], [MIA, 1, '85437649'], [MIL, 39, 86a436ff], [MIN, 47, b131a06e], [MLN, 4, 73bfe2b9], [MON, 32, a5b453fc], [NYM, 47, 69bb3373], [NYY, 47, 7846c92d], [OAK, 41, 80c406ff], [PHI, 47, 9e02ce31], [PIT, 47, cbe4ecf2], [SDP, 40, 64b7f8f2], [SEA, 33, 1ff9815f], [SEP, 1, 8243cf32], [SFG, 47, 122e5746], [STL, 47, b791f475], [TBD, 10, 571345d8], [TBR, 5, 67c0c2ff], [TEX, 37, 942a0683], [TOR, 33, b5c62487], [WSA, 10, 3021995e], [WSN, 8, e64aefd8]]}
- {name: League, mark: 003b4fc8, levels: [[AL, 616, ed6efb94], [NL, 616, 555bc5b1]]}
- {name: Year, mark: ae76ed11, numbers: [1232, 1988.9577922, 14.813609408]}
- {name: RA, mark: 654514cf, numbers: [1232, 715.08198052, 93.042149016]}
- {name: W, mark: 9bb5b8b5, numbers: [1232, 80.904220779, 11.453487887]}
- {name: OBP, mark: 1132d42f, numbers: [1232, 0.32633116883, 0.015006678251], decimals: 3}
- {name: SLG, mark: 05c1ea7d, numbers: [1232, 0.39734172078, 0.033253394705], decimals: 3}
- {name: BA, mark: da7a0592, numbers: [1232, 0.25927272727, 0.012901989541], decimals: 3}
- {name: Playoffs, mark: 0443e153, numbers: [1232, 0.19805194805, 0.39853152187]}
- {name: RankSeason, mark: 54404c62, numbers: [244, 3.1229508197, 1.7347833467]}
- {name: RankPlayoffs, mark: 03f08cfa, numbers: [244, 2.7172131148, 1.0929875303]}
- {name: G, mark: 070868ee, numbers: [1232, 161.91883117, 0.62411178242]}
- {name: OOBP, mark: 9c17faa9, numbers: [420, 0.33226428571, 0.01527709648], decimals: 3}
- {name: OSLG, mark: 5ecedecc, numbers: [420, 0.41974285714, 0.026478033509], decimals: 3}
- {name: RS, mark: 9c8721f1, numbers: [1232, 715.08198052, 91.497137845]}
