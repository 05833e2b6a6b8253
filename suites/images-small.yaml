name: images-small
description: The image study on 10,000 of Fashion-MNIST's training images, in about 20 minutes
splits: 3
datasets:
  - {images: fashion-mnist, max_rows: 10000}
masks:
  - {mechanism: observed-square, side: 12}
  - {mechanism: missing-square, side: 12}
  - {mechanism: pixel-dropout, rate: 0.5}
capacities: [cnn4]
metric: accuracy
strategies: [supmiwae, miwae, zero, learnable]
