digest: '39e5939337038cc7'
columns:
- {name: longitudinal_position, mark: 846b99ff, numbers: [308, -2.3818181818, 1.5107603034], decimals: 1}
- {name: prismatic_coefficient, mark: 4d3efb06, numbers: [308, 0.56413636364, 0.023252165988], decimals: 3}
- {name: length_displacement_ratio, mark: ea046a9e, numbers: [308, 4.7886363636, 0.25264591562], decimals: 2}
- {name: beam_draught_ratio, mark: 8194ffde, numbers: [308, 3.9368181818, 0.54730236253], decimals: 2}
- {name: length_beam_ratio, mark: feb4de7a, numbers: [308, 3.2068181818, 0.24759546118], decimals: 2}
- {name: froude_number, mark: 26b0d170, numbers: [308, 0.2875, 0.10077822185], decimals: 3}
- {name: residuary_resistance, mark: 8e85ba6e, numbers: [308, 10.495357143, 15.135858908], decimals: 2}
