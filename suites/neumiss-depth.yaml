name: neumiss-depth
description: NeuMiss's depth beside an MLP's width, by number of parameters
splits: 3
datasets:
  - {simulate: gaussian-linear, features: 20, rows: 100000, paper_draws: true}
masks:
  - {mechanism: mcar, rate: 0.5}
capacities: [linear]
strategies:
  - {use: neumiss, name: neumiss depth 0, params: {depth: 0}}
  - {use: neumiss, name: neumiss depth 1, params: {depth: 1}}
  - {use: neumiss, name: neumiss depth 3, params: {depth: 3}}
  - {use: neumiss, name: neumiss depth 9, params: {depth: 9}}
  - {use: mask-mlp, capacities: [20, 60, 200]}
