# The protocol of Martínez and Chavez (2018), Fig. 2, on a real cohort: resting-state fMRI networks
# of 125 people with relapsing-remitting multiple sclerosis and 18 controls, 76 regions each.
#
# The data is the folder `data` of github.com/ADaS-Lab/Multilayer-MRI (GPL-3.0), with RS/*.csv and
# demographics.csv. Credit: Casas-Roma, Martinez-Heras, Sole-Ribalta and others (2022), Network
# Neuroscience 6(3):916-933, doi:10.1162/netn_a_00258.
#
#   runexp run ms-cohort.yaml --set data=/path/to/Multilayer-MRI/data
version: 1
description: Do the functional networks of patients with multiple sclerosis and of controls respond differently to rewiring?
seed: 2018

params:
  data: Multilayer-MRI/data # absolute, or relative to this file
  degree: 3
  realizations: 20

datasets:
  ms:
    files: ${data}/RS/*.csv
    subjects: {table: "${data}/demographics.csv", id: id, group: mstype, labels: {-1: control, 0: patient}}
    threshold: {method: mst, mean_degree: $degree}

metrics: [euclidean, schieber, diffusion]

rewiring:
  moves: {method: move, steps: all, realizations: $realizations}
  swaps: {method: swap, steps: all, realizations: $realizations}

analyses:
  move: {type: discriminability, groups: [ms.patient, ms.control], rewiring: moves}
  swap: {type: discriminability, groups: [ms.patient, ms.control], rewiring: swaps}
  direct: {type: pairwise, groups: [ms.patient, ms.control]}
  cost: {type: runtime, rewiring: swaps}

claims:
  - text: With links moved, the Euclidean distance separates patients from controls at some level
    check: find(move.discriminability, .metric == "euclidean").p_global <= 0.05
  - text: With links swapped, the Euclidean distance separates patients from controls at some level
    check: find(swap.discriminability, .metric == "euclidean").p_global <= 0.05
  - text: Comparing the graphs directly does not separate the groups
    check: all(direct.separation, .p > 0.05)
