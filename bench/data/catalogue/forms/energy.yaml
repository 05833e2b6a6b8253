digest: 'e0c1054a44d5dd3b'
columns:
- {name: relative_compactness, mark: ad140e91, numbers: [768, 0.76416666667, 0.1057085879], decimals: 2}
- {name: surface_area, mark: ad5b37d8, numbers: [768, 671.70833333, 88.028749644], decimals: 1}
- {name: wall_area, mark: dd3884d5, numbers: [768, 318.5, 43.598069529], decimals: 1}
- {name: roof_area, mark: 609faced, numbers: [768, 176.60416667, 45.136535729], decimals: 2}
- {name: overall_height, mark: 7bc5ad0b, numbers: [768, 5.25, 1.75], decimals: 1}
- {name: orientation, mark: 7cb2813a, numbers: [768, 3.5, 1.1180339887]}
- {name: glazing_area, mark: 335263a8, numbers: [768, 0.234375, 0.13313380253], decimals: 2}
- {name: glazing_area_distribution, mark: ba4f8a3a, numbers: [768, 2.8125, 1.549949596]}
- {name: heating_load, mark: 3c36e7a8, numbers: [768, 22.307200521, 10.083624454], decimals: 2}
