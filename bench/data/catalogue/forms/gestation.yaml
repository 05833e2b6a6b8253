digest: '931748f7298082e0'
columns:
- {name: gestation, mark: f41de3ea, numbers: [1223, 279.33851186, 16.021139349]}
- {name: parity, mark: 2baedab6, numbers: [1236, 1.932038835, 1.9321608002]}
- {name: race, mark: e9c39c02, levels: [[asian, 44, afdf47bd], [black, 244, 446257d6], [mex, 40, '72609842'], [mixed, 25, c58d94ef], [white, 870, 2be00c73]]}
- {name: age, mark: b3499239, numbers: [1234, 27.255267423, 5.7790623284]}
- {name: ed, mark: 3f5f9933, levels: [[8th -12th grade - did not graduate, 183, 147a6dab], [College graduate, 219, a54c0b72], [HS graduate--no other schooling, 444, 31d2e769], [HS+some college, 298, 5dfa7760], [HS+trade, 65, 773d2416], [Trade school HS unclear, 7, 7a3529bb], [less than 8th grade, 19, dad0671c]]}
- {name: ht, mark: b60bae26, numbers: [1214, 64.047775947, 2.5323652908]}
- {name: wt.1, mark: 08b98ff8, numbers: [1200, 128.62583333, 20.963122365]}
- {name: drace, mark: 3277a018, levels: [[asian, 39, c0023811], [black, 250, 84fc30c0], [mex, 41, 9623f531], [white, 860, 74d93415]]}
- {name: dage, mark: a0f0ad31, numbers: [1229, 30.34825061, 6.8032293066]}
- {name: ded, mark: 49e96de4, levels: [[8th -12th grade - did not graduate, 193, a9b17eae], [College graduate, 347, 4d9f2028], [HS graduate--no other schooling, 342, 69bfd073], [HS+some college, 265, 7c4cd247], [HS+trade, 37, b659a48b], [Trade school HS unclear, 6, 58d1a891], [less than 8th grade, 33, d9c738a0]]}
- {name: dht, mark: 1f7b31e5, numbers: [744, 70.204301075, 2.8892985337]}
- {name: dwt, mark: d504f540, numbers: [737, 171.20081411, 22.37136543]}
- {name: marital, mark: 6ea48613, levels: [[divorced, 5, ec4cf194], [legally separated, 15, 2bb4a961], [married, 1208, 3c7b50f1], [never married, 6, 1812a02f]]}
- {name: inc, mark: f74d1731, levels: [[0-2500, 31, 2f3ae254], [10000-12500, 138, fc6d94a1], [12500-15000, 126, f041a72c], [15000+, 23, 93d78e5d], [15000-17500, 72, 5b03c0fe], [17500-20000, 143, 574f9a5d], [20000-22500, 25, 626ad007], [2500-5000, 195, b113bd1c], [5000-7500, 179, 97d4a15f], [7500-10000, 180, def34012]]}
- {name: smoke, mark: 20a3e603, levels: [[never, 544, 04bf2cce], [now, 484, '24388720'], ['once did, not now', 103, ba284cb0], [until current pregnancy, 95, d0abbfe0]]}
- {name: time, mark: f4403c2e, levels: [[1 to 2 years ago, 26, d8252adf], [10+ years ago, 6, '50774553'], [2 to 3 years ago, 12, 4c90a05b], [3 to 4 years ago, 9, 13077dff], [5 to 9 years ago, 15, ffba3e8e], [don't know, 5, 74600b21], [during current preg, 95, d0abbfe0], [never smoked, 544, 04bf2cce], [still smokes, 484, '24388720'], [within 1 yr, 30, bdd97470]]}
- {name: number, mark: eed6674c, levels: [[1-4 per day, 155, 8de0139e], [10-14 per day, 75, b9e94946], [15-19 per day, 24, 49df7cea], [20-29 per day, 195, dfa0f0f7], [30-39 per day, 32, 5fb1ce1e], [40-60 per day, 22, '04441514'], [5-9 per day, 167, 8c4f1f70], [60+ per day, 1, 13612f05], [never, 544, 04bf2cce]]}
- {name: wt, mark: a1a18372, numbers: [1236, 119.57686084, 18.229073169]}
