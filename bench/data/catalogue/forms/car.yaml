digest: 'd8200c8432de2e51'
columns:
- {name: buying, mark: d77f9536, levels: [[high, 432, aa278552], [low, 432, 60f5654c], [med, 432, d2223440], [vhigh, 432, 723f0ffb]]}
- {name: maint, mark: e8f58944, levels: [[high, 432, d511e918], [low, 432, ee5934f6], [med, 432, ff071869], [vhigh, 432, 8d0bf863]]}
- {name: doors, mark: f242959a, levels: [['2', 432, 75a6ffd1], ['3', 432, 0f81bcb7], ['4', 432, e52ab929], [5more, 432, e52ab929]]}
- {name: persons, mark: 2cd06b1b, levels: [['2', 576, 8da7bd28], ['4', 576, f20bb28d], [more, 576, cfcabf26]]}
- {name: lug_boot, mark: 254aa413, levels: [[big, 576, 6d442b66], [med, 576, 51ce0512], [small, 576, 906bfe63]]}
- {name: safety, mark: 0bfefae1, levels: [[high, 576, f2eb37b1], [low, 576, 3680af28], [med, 576, '26124801']]}
- {name: class, mark: 4bb5fc94, levels: [[acc, 384, 4a7eb26e], [good, 69, 9099a554], [unacc, 1210, ab770722], [vgood, 65, c8eecff6]]}
