# Every kind of job, on small synthetic graphs.
seed: 7
params: {realizations: 3, nodes: 24}
generators:
  hubs: {model: barabasi_albert, nodes: $nodes, attach: 2, count: 6}
  ring: {model: watts_strogatz, nodes: $nodes, neighbors: 4, beta: 0.2, count: 6, connected: true}
metrics:
  euclidean: {}
  schieber: {}
  diffusion: {}
  spectral: {}
  degree_shift: {expr: "norm(sort(degree(a)) - sort(degree(b)), 1)"}
rewiring:
  moves: {method: move, steps: {from: 1, to: 40}, realizations: $realizations}
  swaps: {method: swap, mode: nested, steps: {from: 1, to: 40}, realizations: $realizations}
  drift: {method: endpoint, mode: compound, fractions: {from: 0.01, to: 0.4, step: 0.01}}
tests:
  quick: {permutations: 199}
analyses:
  moved: {type: discriminability, rewiring: moves, test: quick}
  swapped: {type: profile, rewiring: swaps}
  drifted: {type: profile, rewiring: drift, normalize: true}
  matrix: {type: pairwise, test: quick}
  against: {type: contrast, groups: [hubs, ring], pairs: 10}
claims:
  - {text: Moving one link changes at most two, check: 'all(filter(moved.summary, .metric == "euclidean" && .level == 1), .mean <= 2)'}
