digest: '4d95c5e621a53dc7'
columns:
- {name: frequency, mark: 70612c9a, numbers: [1503, 2886.3805722, 3151.5242022]}
- {name: angle_of_attack, mark: 864dae7c, numbers: [1503, 6.7823020625, 5.9161590255], decimals: 1}
- {name: chord_length, mark: e806ef77, numbers: [1503, 0.13654823686, 0.093509605189], decimals: 4}
- {name: free_stream_velocity, mark: 71f778ae, numbers: [1503, 50.860745176, 15.567602966], decimals: 1}
- {name: displacement_thickness, mark: d9820b73, numbers: [1503, 0.011140033267, 0.013146542217], decimals: 5, round_up_from: [0.31, 0.626, 0.465, 0.497]}
- {name: sound_pressure_level, mark: 3d36df6d, numbers: [1503, 124.83594278, 6.8963612775], decimals: 3}
