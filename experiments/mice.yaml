# All 24 distances on the structural connectomes of 32 mice, 8 of each of four genotypes, with
# 332 regions each.
#
# The data is the folder graspologic/datasets/mice of github.com/graspologic-org/graspologic (MIT).
# Credit: Wang, Anderson, Ashbrook and others (2020), NeuroImage, doi:10.1016/j.neuroimage.2020.117274.
#
#   runexp run mice.yaml --set data=/path/to/graspologic/datasets/mice
version: 1
description: Which distances tell the connectomes of four mouse genotypes apart, and at what cost?
seed: 2020

params:
  data: graspologic/graspologic/datasets/mice # absolute, or relative to this file
  degree: 10

datasets:
  mice:
    files: ${data}/edgelists/*.edgelist
    subjects: {table: "${data}/participants.csv", id: participant_id, group: genotype}
    threshold: {method: mst, mean_degree: $degree} # connected and binary, so every metric accepts it

metrics: [euclidean, diffusion, schieber, hamming, jaccard, deltacon, resistance, spectral,
  spectral_density, ipsen_mikhailov, him, netsimile, portrait, netlsd, degree_jsd,
  communicability_jsd, quantum_jsd, polynomial, onion, dk2, nonbacktracking, gcd11, netemd,
  weisfeiler_lehman]

rewiring:
  swaps: {method: swap, fractions: [0.1, 0.3]}

tests:
  within_sex: {strata: sex}

analyses:
  genotypes: {type: pairwise, test: within_sex, posthoc: true}
  cost: {type: runtime, pairs: 8}

claims:
  - text: The Euclidean distance separates the genotypes
    check: find(genotypes.separation, .metric == "euclidean").p <= 0.05
  - text: Every distance separates the genotypes
    check: all(genotypes.separation, .p <= 0.05)
  - text: No distance assigns more mice to the right genotype than the Euclidean one
    check: |
      let euclidean = find(genotypes.separation, .metric == "euclidean").balanced_accuracy;
      all(genotypes.separation, .balanced_accuracy <= euclidean)
