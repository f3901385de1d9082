version: 1
description: >
  Do small-world and random graphs respond differently to rewiring, and which distance sees it?
  All the graphs are synthetic.
seed: 1

params:
  nodes: 60 # try: runexp run … --set nodes=100

generators: # with equal link counts, since unequal ones alone would separate the groups
  small_world: {model: watts_strogatz, nodes: $nodes, neighbors: 6, beta: 0.1, count: 12, connected: true}
  random: {model: watts_strogatz, nodes: $nodes, neighbors: 6, beta: 1, count: 12, connected: true}

metrics:
  euclidean: {}
  schieber: {}
  diffusion: {}
  # clustering_gap: {expr: "norm(clustering(a) - clustering(b), 1)"} # a formula of your own

rewiring:
  swaps: {method: swap, fractions: {from: 0.025, to: 0.5, step: 0.025}, realizations: 5}

analyses:
  curves: {type: profile, rewiring: swaps, normalize: true}
  groups: {type: discriminability, rewiring: swaps}
  cost: {type: runtime, rewiring: swaps}

claims:
  - text: The diffusion distance tells the two models apart
    check: find(groups.discriminability, .metric == "diffusion").p_global <= 0.05
