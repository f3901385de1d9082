# The protocol of Martínez and Chavez (2018), Fig. 2, for the paper's own data: MEG coherence between
# 148 regions in people with Alzheimer's disease and in controls.
#
# THIS SPEC HAS NOT BEEN RUN ON THAT DATA, only on a made-up file of two 148×148×7×25 arrays. The
# data is bntdata/Guillon2017.mat in github.com/brain-network/bnt, with 25 subjects a group and 7
# bands. The variables' names, the order of their axes and the band's number below are guesses:
# look at the file first, and set them.
#
#   runexp inspect Guillon2017.mat
#   runexp run alzheimer-meg.yaml --set file=/path/to/Guillon2017.mat \
#     --set patients=NAME --set controls=NAME --set band=4
#
# The paper uses 23 subjects a group and does not say which; this spec takes all of them.
version: 1
description: Do the MEG networks of patients with Alzheimer's disease and of controls respond differently to rewiring?
seed: 2018

params:
  file: Guillon2017.mat # absolute, or relative to this file
  patients: patients # an array of region × region × band × subject
  controls: controls
  band: 4 # must be the band of 11-13 Hz
  method: move # the paper says only "rewire"; swap keeps the degrees
  realizations: 20

# For every band at once, add this line and `&& .band == 4` to each claim's condition:
# sweep: {band: [1, 2, 3, 4, 5, 6, 7]}

datasets:
  patients:
    files: $file
    variable: "${patients}(:,:,${band},:)"
    threshold: {method: mst, mean_degree: 3}
  controls:
    files: $file
    variable: "${controls}(:,:,${band},:)"
    threshold: {method: mst, mean_degree: 3}

metrics: [euclidean, schieber, diffusion]

rewiring:
  link_by_link: {method: $method, steps: all, realizations: $realizations}

tests:
  valid: {permutations: 9999, correction: max}
  # 500 permutations cannot reach 0.05/222 unless p may be 0, which makes the test invalid.
  as_written: {permutations: 500, correction: bonferroni, p_value: raw}

analyses:
  fig2: {type: discriminability, groups: [patients, controls], rewiring: link_by_link, test: valid}
  fig2_as_written: {type: discriminability, groups: [patients, controls], rewiring: link_by_link, test: as_written}
  direct: {type: pairwise, groups: [patients, controls], test: valid}

claims:
  - text: Under a valid test, the Euclidean distance separates patients from controls at some level
    check: find(fig2.discriminability, .metric == "euclidean").p_global <= 0.05
  - text: Under the test as written, the Euclidean distance separates them at more levels than diffusion, and diffusion at more than schieber
    check: |
      let diffusion = find(fig2_as_written.discriminability, .metric == "diffusion").percent;
      find(fig2_as_written.discriminability, .metric == "euclidean").percent > diffusion &&
        diffusion > find(fig2_as_written.discriminability, .metric == "schieber").percent
  - text: Comparing the graphs directly does not separate the groups
    check: all(direct.separation, .p > 0.05)
