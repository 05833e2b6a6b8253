digest: 'd8200c8432de2e51'
columns:
- {name: buying, mark: 6b3a692a, levels: [[high, 432, 190c4e2d], [low, 432, 1915fd60], [med, 432, bfcf1fde], [vhigh, 432, 9638f2bf]]}
- {name: maint, mark: '40098696', levels: [[high, 432, a31dfd97], [low, 432, d230874f], [med, 432, 022250ec], [vhigh, 432, 10b98857]]}
- {name: doors, mark: 785d9ed9, levels: [['2', 432, 651cca44], ['3', 432, 79c86404], ['4', 432, 54a297f1], [5more, 432, 54a297f1]]}
- {name: persons, mark: '21314756', levels: [['2', 576, 313437c5], ['4', 576, 6c13bb00], [more, 576, eae26b65]]}
- {name: lug_boot, mark: 2fb12265, levels: [[big, 576, c7e0b345], [med, 576, e3d1f3ea], [small, 576, dc77b6fb]]}
- {name: safety, mark: db75630f, levels: [[high, 576, c6c716b1], [low, 576, 1ad04e4c], [med, 576, a692f92d]]}
- {name: class, mark: 9f7b01b6, levels: [[acc, 384, e15f1a7d], [good, 69, 9c171a30], [unacc, 1210, c690cf65], [vgood, 65, 44235a18]]}
