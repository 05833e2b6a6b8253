# CPU seconds, as written by tests/speed/scaling.py. timings.py explains them.
Miwae: {small: 1.1, long: 3.3, wide: 2.7, stack: 3.0}
CompleteCase: {small: 0.078, long: 0.079, wide: 0.086}
GaussianImputer: {small: 0.024, long: 0.039, wide: 0.44}
GaussianEm: {small: 0.018, long: 0.035, wide: 0.42, classes: 0.034}
GmmLayer: {small: 1.5, long: 3.9, wide: 1.5, stack: 3.2}
GradientBoosting: {small: 0.11, long: 0.58, wide: 0.54, classes: 0.32}
JointSupMiwae: {small: 1.6, long: 3.7, wide: 4.8, stack: 7.7}
Knn: {small: 0.016, long: 0.38, wide: 0.062}
Learnable: {small: 0.13, long: 0.23, wide: 0.12, stack: 0.2}
MaskedAutoencoder: {small: 1.8, long: 4.8, wide: 11.0}
Mice: {small: 0.0054, long: 0.0083, wide: 0.064}
MicePmm: {small: 0.21, long: 0.74, wide: 2.5}
MissForest: {small: 0.17, long: 0.7, wide: 1.7}
MultipleImputation: {small: 0.21, long: 0.55, wide: 0.47}
ImputationAtTestTime: {small: 0.12, long: 0.45, wide: 0.19}
NeuMiss: {small: 0.24, long: 0.94, wide: 0.47, stack: 0.48}
NotMiwae: {small: 1.5, long: 4.5, wide: 4.1}
PatternOls: {small: 0.035, long: 0.1, wide: 0.12, classes: 0.13}
PermutationInvariant: {small: 0.19, long: 0.43, wide: 0.54, stack: 0.41}
Ppca: {small: 0.017, long: 0.051, wide: 0.12}
Remask: {small: 1.1, long: 3.4, wide: 3.2, classes: 1.2}
Constant: {small: 0.00077, long: 0.00086, wide: 0.00083, classes: 0.00095}
CompleteData: {small: 0.0026, long: 0.0032, wide: 0.0032}
SoftImpute: {small: 0.027, long: 0.077, wide: 0.18}
SupMiwae: {small: 0.19, long: 1.6, wide: 1.8, stack: 0.6}
Zero: {small: 0.0029, long: 0.0036, wide: 0.0035}
Mean: {small: 0.0025, long: 0.0031, wide: 0.0035}
MaskMlp: {small: 0.0025, long: 0.0033, wide: 0.0036}
ConstantOls: {small: 0.0024, long: 0.0034, wide: 0.0035, classes: 0.011}
Blend: {small: 0.41, long: 1.4, wide: 3.6, classes: 2.1}
Mlp: {small: 0.11, long: 0.12, wide: 0.087, classes: 0.088, stack: 0.17}
Linear: {small: 0.0023, long: 0.0026, wide: 0.0026, classes: 0.0071}
Boosting: {small: 0.15, long: 0.58, wide: 0.33, classes: 0.21}
Forest: {small: 0.61, long: 3.6, wide: 1.8, classes: 0.74}
LightGbm: {small: 0.11, long: 0.66, wide: 0.45, classes: 0.19}
XgBoost: {small: 0.27, long: 0.55, wide: 1.8, classes: 0.51}
CatBoost: {small: 0.44, long: 0.78, wide: 4.6, classes: 0.49}
TabM: {small: 2.8, long: 9.1, wide: 1.7, classes: 1.1}
