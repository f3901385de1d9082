# Does the ranking of the three distances survive the choices that the paper leaves open?
# It uses the real cohort of ms-cohort.yaml, which says where to get it and whom to credit.
#
#   runexp run robustness.yaml --set data=/path/to/Multilayer-MRI/data
version: 1
description: Does the ranking of the distances depend on the rewiring method, the density and the test statistic?
seed: 2018

params:
  data: Multilayer-MRI/data # absolute, or relative to this file
  realizations: 10

sweep: # points that differ only in the statistic share their profiles
  degree: [3, 6, 12]
  method: [move, endpoint, swap]
  test_statistic: [welch, t, median_difference]

datasets:
  ms:
    files: ${data}/RS/*.csv
    subjects: {table: "${data}/demographics.csv", id: id, group: mstype, labels: {-1: control, 0: patient}}
    threshold: {method: mst, mean_degree: $degree}

metrics: [euclidean, schieber, diffusion]

rewiring:
  schedule: {method: $method, fractions: {from: 0.05, to: 1, step: 0.05}, realizations: $realizations}

tests:
  each_point: {statistic: $test_statistic}
  whole_sweep: {statistic: $test_statistic, across: [levels, metrics, sweep]}

analyses:
  ranking: {type: discriminability, groups: [ms.patient, ms.control], test: each_point}
  corrected: {type: discriminability, groups: [ms.patient, ms.control], test: whole_sweep}

claims:
  - text: The Euclidean distance separates the groups under every choice
    check: all(filter(ranking.discriminability, .metric == "euclidean"), .p_global <= 0.05)
  - text: No other distance rejects at more levels than the Euclidean one, under any choice
    check: |
      all(ranking.discriminability, {
        let row = #;
        row.percent <= find(ranking.discriminability, .metric == "euclidean" &&
          .degree == row.degree && .method == row.method && .test_statistic == row.test_statistic).percent
      })
  - text: Some distance still separates the groups after correcting for all the choices tried
    check: any(corrected.discriminability, .p_global <= 0.05)
