# CPU seconds, as written by tests/speed/scaling.py. timings.py explains them.
Miwae: {small: 1.6, long: 5.5, wide: 3.9, stack: 4.8}
CompleteCase: {small: 0.13, long: 0.14, wide: 0.17}
GaussianImputer: {small: 0.023, long: 0.041, wide: 0.5}
GaussianEm: {small: 0.018, long: 0.037, wide: 0.48, classes: 0.043}
GmmLayer: {small: 1.4, long: 4.7, wide: 2.0, stack: 4.4}
GradientBoosting: {small: 0.11, long: 0.63, wide: 0.61, classes: 0.37}
JointSupMiwae: {small: 2.2, long: 5.9, wide: 6.8, stack: 11.0}
Knn: {small: 0.017, long: 0.44, wide: 0.072}
Learnable: {small: 0.23, long: 0.47, wide: 0.22, stack: 0.35}
MaskedAutoencoder: {small: 1.9, long: 5.4, wide: 13.0}
Mice: {small: 0.0056, long: 0.0084, wide: 0.071}
MicePmm: {small: 0.21, long: 0.78, wide: 3.0}
MissForest: {small: 0.17, long: 0.74, wide: 2.0}
MultipleImputation: {small: 0.28, long: 0.83, wide: 0.59}
ImputationAtTestTime: {small: 0.17, long: 0.78, wide: 0.28}
NeuMiss: {small: 0.43, long: 2.2, wide: 0.77, stack: 0.82}
NotMiwae: {small: 2.8, long: 8.8, wide: 7.8}
PatternOls: {small: 0.035, long: 0.1, wide: 0.13, classes: 0.15}
PermutationInvariant: {small: 0.27, long: 0.67, wide: 0.8, stack: 0.57}
Ppca: {small: 0.017, long: 0.056, wide: 0.14}
Remask: {small: 1.3, long: 4.0, wide: 4.0, classes: 1.6}
Constant: {small: 0.00092, long: 0.0011, wide: 0.0012, classes: 0.0011}
CompleteData: {small: 0.003, long: 0.004, wide: 0.0042}
SoftImpute: {small: 0.028, long: 0.082, wide: 0.2}
SupMiwae: {small: 0.26, long: 2.3, wide: 2.8, stack: 0.85}
Zero: {small: 0.0033, long: 0.004, wide: 0.0043}
Mean: {small: 0.0028, long: 0.0041, wide: 0.0048}
MaskMlp: {small: 0.003, long: 0.0046, wide: 0.0048}
ConstantOls: {small: 0.0028, long: 0.0046, wide: 0.005, classes: 0.012}
Blend: {small: 0.48, long: 2.0, wide: 5.1, classes: 3.2}
Mlp: {small: 0.19, long: 0.25, wide: 0.16, classes: 0.16, stack: 0.3}
Linear: {small: 0.0027, long: 0.0028, wide: 0.0035, classes: 0.0079}
Boosting: {small: 0.14, long: 0.61, wide: 0.34, classes: 0.24}
Forest: {small: 0.61, long: 3.8, wide: 2.0, classes: 0.87}
LightGbm: {small: 0.11, long: 0.73, wide: 0.5, classes: 0.21}
XgBoost: {small: 0.27, long: 0.63, wide: 2.0, classes: 0.59}
CatBoost: {small: 0.43, long: 0.86, wide: 5.1, classes: 0.55}
TabM: {small: 3.1, long: 11.0, wide: 2.2, classes: 1.4}
