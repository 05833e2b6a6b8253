digest: 'eb66df1e2abc3210'
columns:
- {name: lever_position, mark: 6ceb3dd1, numbers: [11934, 5.1666666667, 2.6262776785], decimals: 3}
- {name: ship_speed, mark: e62d4a5d, numbers: [11934, 15.0, 7.7459666924]}
- {name: gt_shaft_torque, mark: 9744d848, numbers: [11934, 27247.498685, 22147.685173], decimals: 3}
- {name: gt_revolutions, mark: 3db30e09, numbers: [11934, 2136.2892562, 774.05144871], decimals: 3}
- {name: gas_generator_revolutions, mark: 2601fafc, numbers: [11934, 8200.9473124, 1091.2697832], decimals: 3}
- {name: starboard_propeller_torque, mark: 7c81b339, numbers: [11934, 227.33576823, 200.48748888], decimals: 3}
- {name: port_propeller_torque, mark: 7c81b339, numbers: [11934, 227.33576823, 200.48748888], decimals: 3}
- {name: hp_turbine_exit_temperature, mark: b7f2cfe6, numbers: [11934, 735.49544612, 173.67327529], decimals: 3}
- {name: compressor_outlet_temperature, mark: 38e70745, numbers: [11934, 646.21533107, 72.672836964], decimals: 3}
- {name: hp_turbine_exit_pressure, mark: eea81211, numbers: [11934, 2.3529627954, 1.0847245469], decimals: 3}
- {name: compressor_outlet_pressure, mark: 5068e896, numbers: [11934, 12.297123261, 5.3372246809], decimals: 3}
- {name: exhaust_gas_pressure, mark: bb3317ce, numbers: [11934, 1.02947394, 0.010389883195], decimals: 3}
- {name: turbine_injection_control, mark: 384f8a0a, numbers: [11934, 33.641260851, 25.840280272], decimals: 3}
- {name: fuel_flow, mark: 2b18eaf4, numbers: [11934, 0.66243966817, 0.50711039949], decimals: 3}
- {name: compressor_decay, mark: de057b87, numbers: [11934, 0.975, 0.014719601444], decimals: 3}
