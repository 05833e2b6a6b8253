name: images
description: The supMIWAE paper's image protocol, on MNIST, Fashion-MNIST and SVHN; it needs a GPU
splits: 3
datasets: [mnist, fashion-mnist, svhn]
masks:
  - {mechanism: observed-square}
  - {mechanism: missing-square}
  - {mechanism: pixel-dropout, rate: 0.5}
capacities: [cnn4, cnn8]
metric: accuracy
strategies:
  - use: supmiwae
    training: &paper {activation: elu, batch: 128, rate: 0.003}
    params:
      <<: &model {latent: 128, channels: 128, hidden: [512], batch: 128, steps: 40000, rate: 0.001, proposals: 1024}
      draws: 5
  - {use: miwae, training: *paper, params: *model}
  - {use: zero, training: *paper}
  - {use: learnable, training: *paper}
  - {use: complete-data, training: *paper}
