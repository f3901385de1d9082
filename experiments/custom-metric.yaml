version: 1
name: custom-metric
description: >
  Four distances written as formulas race three built-in ones on synthetic graphs.
  Which tell the models apart, how do they respond to rewiring, and what do they cost?
seed: 1

generators: # all have 100 nodes and 384 or 400 links
  random: {model: erdos_renyi, nodes: 100, links: 400, connected: true, count: 15}
  scale_free: {model: barabasi_albert, nodes: 100, attach: 4, shuffle: true, count: 15}
  small_world: {model: watts_strogatz, nodes: 100, neighbors: 8, beta: 0.1, shuffle: true, count: 15}

metrics:
  euclidean: {}
  schieber: {}
  netlsd: {}
  degree_shift:
    expr: norm(sort(degree(a)) - sort(degree(b)), 1)
  broker_shift:
    expr: wasserstein(betweenness(a), betweenness(b))
  heat_gap:
    expr: |
      let t = 0.5;
      norm(expm(-t * laplacian(a)) - expm(-t * laplacian(b)))
  blend:
    expr: sqrt(degree_jsd(a, b)) + abs(mean(clustering(a)) - mean(clustering(b)))

rewiring:
  swaps: {method: swap, mode: nested, steps: [1, 2, 5, 10, 20, 50, 100, 200], realizations: 2}

analyses:
  models: {type: pairwise, groups: [random, scale_free, small_world]}
  response: {type: profile, groups: [small_world], rewiring: swaps}
  cost: {type: runtime, groups: [small_world], rewiring: swaps}

claims:
  - text: The sorted degrees tell the three models apart
    check: find(models.separation, .metric == "degree_shift").p <= 0.05
  - text: The sorted degrees are blind to swaps, which keep every degree
    check: all(filter(response.summary, .metric == "degree_shift"), .mean == 0)
