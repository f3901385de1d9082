# Contrasts in the manner of Wills and Meyer, "Metrics for graph comparison: a practitioner's guide"
# (2020). The sizes and parameters are our own, so the numbers are not theirs. All graphs are synthetic.
#
# z says by how many standard deviations of the null model's own distances a group lies further away.
version: 1
description: Which distances see communities, hubs or a lattice against a random graph of the same density?
seed: 2020

params:
  pairs: 200

generators: # each null model has the expected link count of its alternative
  random_796: {model: erdos_renyi, nodes: 200, p: 0.04, connected: true}
  two_blocks: {model: stochastic_block, sizes: [100, 100], p_in: 0.07, p_out: 0.0103, connected: true}

  random_784: {model: erdos_renyi, nodes: 200, p: 0.039397, connected: true}
  preferential: {model: barabasi_albert, nodes: 200, attach: 4}

  random_800: {model: erdos_renyi, nodes: 200, p: 0.040201, connected: true}
  small_world: {model: watts_strogatz, nodes: 200, neighbors: 8, beta: 0.1, shuffle: true, connected: true}

  same_degrees: {model: configuration, degrees_from: preferential, connected: true}

metrics:
  euclidean: {}
  hamming: {}
  deltacon: {}
  resistance: {}
  diffusion: {}
  schieber: {}
  netsimile: {}
  spectral_adjacency: {use: spectral, matrix: adjacency}
  spectral_laplacian: {use: spectral, matrix: laplacian}
  spectral_normalized: {use: spectral, matrix: normalized}
  spectral_top_two: {use: spectral, matrix: adjacency, k: 2}

analyses:
  communities: {type: contrast, groups: [random_796, two_blocks], pairs: $pairs}
  hubs: {type: contrast, groups: [random_784, preferential], pairs: $pairs}
  lattice: {type: contrast, groups: [random_800, small_world], pairs: $pairs}
  beyond_degrees: {type: contrast, groups: [same_degrees, preferential], pairs: $pairs}

claims:
  - text: The two largest adjacency eigenvalues reveal two communities (z above 2)
    check: find(communities.contrast, .group == "two_blocks" && .metric == "spectral_top_two").z > 2
  - text: Counting differing links reveals none of the three structures at equal density (z within ±1)
    check: |
      abs(find(communities.contrast, .group == "two_blocks" && .metric == "hamming").z) < 1 &&
      abs(find(hubs.contrast, .group == "preferential" && .metric == "hamming").z) < 1 &&
      abs(find(lattice.contrast, .group == "small_world" && .metric == "hamming").z) < 1
  - text: The Laplacian spectrum reveals preferential attachment (z above 2)
    check: find(hubs.contrast, .group == "preferential" && .metric == "spectral_laplacian").z > 2
  - text: The adjacency spectrum reveals the small world's lattice, though its labels are shuffled (z above 2)
    check: find(lattice.contrast, .group == "small_world" && .metric == "spectral_adjacency").z > 2
  - text: No distance tells preferential attachment from its own degree sequence (z within ±2)
    check: all(filter(beyond_degrees.contrast, .group == "preferential"), abs(.z) < 2)
