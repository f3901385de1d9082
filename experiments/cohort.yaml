# A template for a folder with one connectivity matrix for each subject.
# `runexp inspect FILE` shows how a file is read, and which further keys it needs.
version: 1
description: Do the groups' networks differ, and which distance sees it?
seed: 1

params:
  data: data # a folder: absolute, or relative to this file
  degree: 6  # the mean degree to keep; try --set degree=12

datasets:
  cohort:
    files: ${data}/*.csv
    # The table has one row for each file. Its id is the file's name, or part of it.
    subjects: {table: "${data}/participants.tsv", id: participant_id, group: group}
    threshold: {method: mst, mean_degree: $degree}

metrics:
  euclidean: {}
  schieber: {}
  diffusion: {}
  # clustering_gap: {expr: "norm(clustering(a) - clustering(b), 1)"} # a formula of your own

rewiring:
  swaps: {method: swap, fractions: {from: 0.05, to: 1, step: 0.05}, realizations: 10}

analyses:
  direct: {type: pairwise}
  response: {type: discriminability, rewiring: swaps}
  cost: {type: runtime, rewiring: swaps}
