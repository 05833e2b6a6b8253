digest: '39e5939337038cc7'
columns:
- {name: longitudinal_position, mark: b80e128e, numbers: [308, -2.3818181818, 1.5107603034], decimals: 1}
- {name: prismatic_coefficient, mark: b5ea3de1, numbers: [308, 0.56413636364, 0.023252165988], decimals: 3}
- {name: length_displacement_ratio, mark: cc497f83, numbers: [308, 4.7886363636, 0.25264591562], decimals: 2}
- {name: beam_draught_ratio, mark: 90227e1c, numbers: [308, 3.9368181818, 0.54730236253], decimals: 2}
- {name: length_beam_ratio, mark: '18411424', numbers: [308, 3.2068181818, 0.24759546118], decimals: 2}
- {name: froude_number, mark: d0bb4166, numbers: [308, 0.2875, 0.10077822185], decimals: 3}
- {name: residuary_resistance, mark: '63053972', numbers: [308, 10.495357143, 15.135858908], decimals: 2}
