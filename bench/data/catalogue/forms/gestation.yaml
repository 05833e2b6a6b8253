digest: '931748f7298082e0'
columns:
- {name: gestation, mark: e08aa02f, numbers: [1223, 279.33851186, 16.021139349]}
- {name: parity, mark: 3f21d2ff, numbers: [1236, 1.932038835, 1.9321608002]}
- {name: race, mark: a59c695b, levels: [[asian, 44, a5ea8d21], [black, 244, ea2f7653], [mex, 40, '26961677'], [mixed, 25, 0916bfa0], [white, 870, 619a2293]]}
- {name: age, mark: 4cef852f, numbers: [1234, 27.255267423, 5.7790623284]}
- {name: ed, mark: 129118e0, levels: [[8th -12th grade - did not graduate, 183, 55121e7a], [College graduate, 219, 97d2c00f], [HS graduate--no other schooling, 444, dee80c83], [HS+some college, 298, e5050174], [HS+trade, 65, c454f346], [Trade school HS unclear, 7, 550d3b14], [less than 8th grade, 19, 5ac3c629]]}
- {name: ht, mark: 36a75a1f, numbers: [1214, 64.047775947, 2.5323652908]}
- {name: wt.1, mark: 34e4410b, numbers: [1200, 128.62583333, 20.963122365]}
- {name: drace, mark: 1d9a753e, levels: [[asian, 39, 5f7f4970], [black, 250, e529038a], [mex, 41, b0dab5f2], [white, 860, fa16af9c]]}
- {name: dage, mark: fc8b5129, numbers: [1229, 30.34825061, 6.8032293066]}
- {name: ded, mark: dfdfc0d2, levels: [[8th -12th grade - did not graduate, 193, fb0f1163], [College graduate, 347, d042b1d0], [HS graduate--no other schooling, 342, f20f58a9], [HS+some college, 265, 515ad13a], [HS+trade, 37, 3e2f25dd], [Trade school HS unclear, 6, 6c303a69], [less than 8th grade, 33, f3777084]]}
- {name: dht, mark: 2ace3790, numbers: [744, 70.204301075, 2.8892985337]}
- {name: dwt, mark: 5b0ec28c, numbers: [737, 171.20081411, 22.37136543]}
- {name: marital, mark: 3e4ecdf1, levels: [[divorced, 5, 74ad885b], [legally separated, 15, 76deb847], [married, 1208, cc9e01b4], [never married, 6, 072624f5]]}
- {name: inc, mark: 5a78a7f6, levels: [[0-2500, 31, dfabe0e4], [10000-12500, 138, 662b75bc], [12500-15000, 126, 09c86499], [15000+, 23, 16bc09f7], [15000-17500, 72, '16452254'], [17500-20000, 143, 85bc57ef], [20000-22500, 25, 1204944a], [2500-5000, 195, baac7a5a], [5000-7500, 179, f0649004], [7500-10000, 180, bf4777d0]]}
- {name: smoke, mark: a4195523, levels: [[never, 544, 82c5405b], [now, 484, 88032c74], ['once did, not now', 103, 3bb6b6f7], [until current pregnancy, 95, 90e5007b]]}
- {name: time, mark: afc252a4, levels: [[1 to 2 years ago, 26, 9a997d26], [10+ years ago, 6, 583034db], [2 to 3 years ago, 12, 1dced714], [3 to 4 years ago, 9, a3a45103], [5 to 9 years ago, 15, 308b68a9], [don't know, 5, 303ef63a], [during current preg, 95, 90e5007b], [never smoked, 544, 82c5405b], [still smokes, 484, 88032c74], [within 1 yr, 30, 26af7df9]]}
- {name: number, mark: 32663fdc, levels: [[1-4 per day, 155, ee40ab35], [10-14 per day, 75, 30d840ea], [15-19 per day, 24, f93fa18c], [20-29 per day, 195, 34fc9a0f], [30-39 per day, 32, c4a6f3d9], [40-60 per day, 22, b2fdf522], [5-9 per day, 167, 35a4608b], [60+ per day, 1, 03809cb6], [never, 544, 82c5405b]]}
- {name: wt, mark: 7231c839, numbers: [1236, 119.57686084, 18.229073169]}
