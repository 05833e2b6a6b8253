# The tables that a suite can name.
#
# rows, features  the size, without the target and the columns to drop
# constant        how many of the features never vary
# missing         the share of feature cells that are holes
# classes         how many; absent for regression
# profile         recognises the target under any name: its mean and standard deviation, or for
#                 classes its counts, which are [cells with a value, values, rows of the commonest]
# drop            identifiers and columns that give the target away, each with its counts
# bundled         the function of sklearn.datasets that holds the table
# openml, uci     where to download it, unless MISSMARK_DATA has it

diabetes:
  about: progress of diabetes
  bundled: load_diabetes
  rows: 442
  features: 10
  target: target
  profile: [152.133, 77.0057]
  credit: B. Efron, T. Hastie, I. Johnstone, R. Tibshirani; shipped with scikit-learn

breast-cancer:
  about: malignancy of breast masses
  bundled: load_breast_cancer
  rows: 569
  features: 30
  target: target
  profile: [569, 2, 357]
  classes: 2
  credit: W. Wolberg, W. Street, O. Mangasarian; shipped with scikit-learn

wine:
  about: cultivars of Italian wines
  bundled: load_wine
  rows: 178
  features: 13
  target: target
  profile: [178, 3, 71]
  classes: 3
  credit: M. Forina et al.; shipped with scikit-learn

iris:
  about: species of iris
  bundled: load_iris
  rows: 150
  features: 4
  target: target
  profile: [150, 3, 50]
  classes: 3
  credit: R. A. Fisher; shipped with scikit-learn

concrete:
  about: strength of concrete mixtures
  openml: 44959
  rows: 1030
  features: 8
  target: compressive_strength
  profile: [35.818, 16.6976]
  credit: I-Cheng Yeh; CC BY 4.0

energy:
  about: heating load of simulated buildings
  openml: 44960
  rows: 768
  features: 8
  target: heating_load
  profile: [22.3072, 10.0836]
  drop:
    cooling_load: [768, 636, 4]
  credit: A. Tsanas, A. Xifara; CC BY 4.0

kin8nm:
  about: reach of a simulated robot arm
  openml: 44980
  rows: 8192
  features: 8
  target: y
  profile: [0.714283, 0.263591]
  credit: Z. Ghahramani, for Delve; licence not verified

naval:
  about: wear of a simulated ship turbine
  openml: 44969
  rows: 11934
  features: 16
  constant: 2
  target: compressor_decay
  profile: [0.975, 0.0147196]
  drop:
    turbine_decay: [11934, 26, 459]
  credit: A. Coraddu, L. Oneto et al.; licence not verified

power_plant:
  about: output of a power plant
  uci: 294
  rows: 9568
  features: 4
  target: PE
  profile: [454.365, 17.0661]
  credit: P. Tüfekci, H. Kaya; licence not verified

protein:
  about: error of protein structure models
  openml: 44963
  rows: 45730
  features: 9
  target: RMSD
  profile: [7.74853, 6.11824]
  credit: P. S. Rana; CC BY 4.0

wine_red:
  about: quality of red wines
  openml: 44972
  rows: 1599
  features: 11
  target: quality
  profile: [5.63602, 0.807317]
  credit: P. Cortez et al.; CC BY 4.0

wine_white:
  about: quality of white wines
  openml: 44971
  rows: 4898
  features: 11
  target: quality
  profile: [5.87791, 0.885548]
  credit: P. Cortez et al.; CC BY 4.0

yacht:
  about: resistance of yacht hulls
  openml: 42370
  rows: 308
  features: 6
  target: residuary_resistance
  profile: [10.4954, 15.1359]
  credit: J. Gerritsma, R. Onnink, A. Versluis; licence not verified

airfoil:
  about: noise of airfoils
  openml: 44957
  rows: 1503
  features: 5
  target: sound_pressure_level
  profile: [124.836, 6.89636]
  credit: T. Brooks, D. Pope, M. Marcolini (NASA); CC BY 4.0

abalone:
  about: age of abalone
  openml: 44956
  rows: 4177
  features: 8
  target: rings
  profile: [9.93368, 3.22378]
  categorical: [sex]
  credit: W. Nash et al.; licence not verified

banknote:
  about: genuine and forged banknotes
  openml: 1462
  rows: 1372
  features: 4
  target: class
  profile: [1372, 2, 762]
  classes: 2
  credit: V. Lohweg; licence not verified

ionosphere:
  about: radar returns from the ionosphere
  openml: 59
  rows: 351
  features: 34
  constant: 1
  target: class
  profile: [351, 2, 225]
  classes: 2
  credit: V. Sigillito et al. (Johns Hopkins); CC BY 4.0

spambase:
  about: spam in email
  openml: 44
  rows: 4601
  features: 57
  target: class
  profile: [4601, 2, 2788]
  classes: 2
  credit: M. Hopkins, E. Reeber, G. Forman, J. Suermondt; licence not verified

german_credit:
  about: credit risk
  openml: 31
  rows: 1000
  features: 20
  target: class
  profile: [1000, 2, 700]
  classes: 2
  categorical: [checking_status, credit_history, purpose, savings_status, employment,
    personal_status, other_parties, property_magnitude, other_payment_plans, housing, job,
    own_telephone, foreign_worker]
  credit: H. Hofmann; CC BY 4.0

vehicle:
  about: vehicle silhouettes
  openml: 54
  rows: 846
  features: 18
  target: Class
  profile: [846, 4, 218]
  classes: 4
  credit: J. P. Siebert; Turing Institute, Glasgow; licence not verified

segment:
  about: regions of outdoor images
  openml: 40984
  rows: 2310
  features: 19
  constant: 1
  target: class
  profile: [2310, 7, 330]
  classes: 7
  credit: Vision Group, University of Massachusetts; licence not verified

letter:
  about: printed capital letters
  openml: 6
  rows: 20000
  features: 16
  target: class
  profile: [20000, 26, 813]
  classes: 26
  credit: D. Slate; licence not verified

car:
  about: acceptability of cars
  openml: 40975
  rows: 1728
  features: 6
  target: class
  profile: [1728, 4, 1210]
  classes: 4
  categorical: all
  credit: M. Bohanec; licence not verified

adult:
  about: income in a US census
  openml: 1590
  rows: 48842
  features: 14
  missing: 0.0095
  target: income
  profile: [48842, 2, 37155]
  classes: 2
  categorical: [workclass, education, marital_status, occupation, relationship, race, sex,
    native_country]
  credit: B. Becker, R. Kohavi; licence not verified

horse_colic:
  about: surgical lesions in horses
  openml: 27
  rows: 368
  features: 20
  missing: 0.2613
  target: surgical_lesion
  profile: [368, 2, 232]
  classes: 2
  categorical: [Age, temp_extremities, peripheral_pulse, mucous_membranes, capillary_refill_time,
    pain, peristalsis, abdominal_distension, nasogastric_tube, nasogastric_reflux,
    rectal_examination, abdomen, abdominocentesis_appearance]
  drop:
    surgery: [366, 2, 214]
    outcome: [366, 3, 225]
  credit: M. McLeish, M. Cecile; CC BY 4.0

hepatitis:
  about: survival with hepatitis
  openml: 55
  rows: 155
  features: 19
  missing: 0.0567
  target: Class
  profile: [155, 2, 123]
  classes: 2
  categorical: [SEX, STEROID, ANTIVIRALS, FATIGUE, MALAISE, ANOREXIA, LIVER_BIG, LIVER_FIRM,
    SPLEEN_PALPABLE, SPIDERS, ASCITES, VARICES, HISTOLOGY]
  credit: donated by G. Gong via B. Cestnik; CC BY 4.0

credit_approval:
  about: credit card applications
  openml: 29
  rows: 690
  features: 15
  missing: 0.0065
  target: class
  profile: [690, 2, 383]
  classes: 2
  categorical: [A1, A4, A5, A6, A7, A9, A10, A12, A13]
  credit: confidential; donated by R. Quinlan; CC BY 4.0

soybean:
  about: soybean diseases
  openml: 42
  rows: 683
  features: 35
  missing: 0.0978
  target: class
  profile: [683, 19, 92]
  classes: 19
  categorical: all
  credit: R. Michalski, R. Chilausky; CC BY 4.0

auto_mpg:
  about: fuel use of cars
  openml: 196
  rows: 398
  features: 7
  missing: 0.0022
  target: mpg
  profile: [23.5146, 7.80616]
  categorical: [origin]
  credit: StatLib; donated by R. Quinlan; licence not verified

mammographic_mass:
  about: malignancy of breast masses
  uci: 161
  rows: 961
  features: 4
  missing: 0.0416
  target: severity
  profile: [961, 2, 516]
  classes: 2
  categorical: [shape, margin]
  drop:
    bi_rads: [959, 6, 547]
  credit: M. Elter, R. Schulz-Wendtland; licence not verified

communities_crime:
  about: violent crime in US towns
  openml: 42730
  rows: 1994
  features: 122
  missing: 0.1515
  target: ViolentCrimesPerPop
  profile: [0.237979, 0.232926]
  drop:
    state: [1994, 46, 278]
    county: [820, 108, 72]
    community: [817, 799, 2]
    communityname: [1994, 1828, 5]
    fold: [1994, 10, 200]
  credit: M. Redmond; licence not verified

support2:
  about: death in hospital
  uci: 880
  rows: 9105
  features: 30
  missing: 0.1382
  target: hospdead
  profile: [9105, 2, 6745]
  classes: 2
  categorical: [sex, dzgroup, dzclass, income, race, ca]
  drop:
    sno: [9105, 9105, 1]
    death: [9105, 2, 6201]
    slos: [9105, 167, 688]
    d.time: [9105, 1724, 238]
    sfdm2: [7705, 5, 3123]
    charges: [8933, 8501, 4]
    totcst: [8217, 8197, 17]
    totmcst: [5630, 5516, 102]
    avtisst: [9023, 352, 246]
    sps: [9104, 604, 59]
    aps: [9104, 125, 234]
    surv2m: [9104, 949, 139]
    surv6m: [9104, 936, 202]
    prg2m: [7456, 51, 1057]
    prg6m: [7472, 88, 1100]
    dnr: [9075, 3, 5880]
    dnrday: [9075, 177, 635]
  credit: SUPPORT study (W. Knaus, F. Harrell et al.); Vanderbilt Biostatistics; licence not verified

chronic_kidney:
  about: chronic kidney disease
  openml: 42972
  rows: 400
  features: 24
  missing: 0.1054
  target: class
  profile: [400, 2, 250]
  classes: 2
  categorical: [rbc, pc, pcc, ba, htn, dm, cad, appet, pe, ane]
  credit: L. J. Rubini, P. Soundarapandian, P. Eswaran; CC BY 4.0
