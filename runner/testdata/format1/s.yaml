generators:
  g: {model: barabasi_albert, nodes: 12, attach: 2, count: 3}
metrics: [hamming]
rewiring:
  r: {method: swap, steps: [1, 2], realizations: 2}
analyses:
  curves: {type: profile}
  matrix: {type: pairwise}
  within: {type: contrast, pairs: 4}
