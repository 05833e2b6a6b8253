digest: 'eb66df1e2abc3210'
columns:
- {name: lever_position, mark: 4ec6d7fa, numbers: [11934, 5.1666666667, 2.6262776785], decimals: 3}
- {name: ship_speed, mark: 811ef303, numbers: [11934, 15.0, 7.7459666924]}
- {name: gt_shaft_torque, mark: 696cced0, numbers: [11934, 27247.498685, 22147.685173], decimals: 3}
- {name: gt_revolutions, mark: 1beb6444, numbers: [11934, 2136.2892562, 774.05144871], decimals: 3}
- {name: gas_generator_revolutions, mark: ce4fcc28, numbers: [11934, 8200.9473124, 1091.2697832], decimals: 3}
- {name: starboard_propeller_torque, mark: 67a9b72d, numbers: [11934, 227.33576823, 200.48748888], decimals: 3}
- {name: port_propeller_torque, mark: 67a9b72d, numbers: [11934, 227.33576823, 200.48748888], decimals: 3}
- {name: hp_turbine_exit_temperature, mark: bbd7fbc1, numbers: [11934, 735.49544612, 173.67327529], decimals: 3}
- {name: compressor_outlet_temperature, mark: ecfd408c, numbers: [11934, 646.21533107, 72.672836964], decimals: 3}
- {name: hp_turbine_exit_pressure, mark: 459abf59, numbers: [11934, 2.3529627954, 1.0847245469], decimals: 3}
- {name: compressor_outlet_pressure, mark: 11ca4515, numbers: [11934, 12.297123261, 5.3372246809], decimals: 3}
- {name: exhaust_gas_pressure, mark: e155b074, numbers: [11934, 1.02947394, 0.010389883195], decimals: 3}
- {name: turbine_injection_control, mark: 2e71bd45, numbers: [11934, 33.641260851, 25.840280272], decimals: 3}
- {name: fuel_flow, mark: cb22754a, numbers: [11934, 0.66243966817, 0.50711039949], decimals: 3}
- {name: compressor_decay, mark: db64bd60, numbers: [11934, 0.975, 0.014719601444], decimals: 3}
