# Distances between independent draws from one ensemble, after Hartle and others, "Network
# comparison and the within-ensemble graph distance" (2020). All graphs are synthetic.
version: 1
description: How far apart are two independent G(n,p) graphs as p varies?
seed: 2020

params:
  nodes: 100
  pairs: 100

sweep:
  density: {from: 0.05, to: 0.95, step: 0.1}

generators:
  gnp: {model: erdos_renyi, nodes: $nodes, p: $density}

metrics: [hamming, jaccard, euclidean, schieber, diffusion, degree_jsd, portrait, spectral, netlsd]

analyses:
  within: {type: contrast, pairs: $pairs}

claims: # a pair of nodes is a link in exactly one of two graphs with probability 2p(1−p)
  - text: The Hamming distance averages 2p(1−p), within four standard errors
    check: |
      all(filter(within.contrast, .metric == "hamming"),
        abs(.mean - 2 * .density * (1 - .density)) <= 4 * .sd / .pairs ** 0.5)
  - text: The Jaccard distance averages 2(1−p)/(2−p), within four standard errors
    check: |
      all(filter(within.contrast, .metric == "jaccard"),
        abs(.mean - 2 * (1 - .density) / (2 - .density)) <= 4 * .sd / .pairs ** 0.5)
