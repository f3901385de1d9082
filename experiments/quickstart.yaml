version: 1
description: >
  Do scale-free and small-world graphs respond differently to rewiring, and which distance sees it?
  All the graphs are synthetic.
seed: 1

params:
  nodes: 60 # try: runexp run … --set nodes=100

generators:
  scale_free: {model: barabasi_albert, nodes: $nodes, attach: 3, count: 12}
  small_world: {model: watts_strogatz, nodes: $nodes, neighbors: 6, beta: 0.1, count: 12, connected: true}

metrics: [euclidean, schieber, diffusion]

rewiring:
  swaps: {method: swap, fractions: {from: 0.025, to: 0.5, step: 0.025}, realizations: 5}

analyses:
  curves: {type: profile, rewiring: swaps, normalize: true}
  groups: {type: discriminability, rewiring: swaps}
  cost: {type: runtime, rewiring: swaps}

claims:
  - text: The diffusion distance tells the two models apart
    check: find(groups.discriminability, .metric == "diffusion").p_global <= 0.05
