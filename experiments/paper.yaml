# Martínez and Chavez, "In defence of the simple: Euclidean distance for comparing complex
# networks" (2018), Figs. 1 to 3 at full size. docs/replication.md discusses what it finds.
#
# The cohort here is SYNTHETIC. It has the size of the paper's MEG cohort and shows that the
# protocol runs; it says nothing about Alzheimer's disease. For real data see alzheimer-meg.yaml
# and ms-cohort.yaml.
version: 1
description: >
  The three figures of Martínez and Chavez (2018). Fig. 1 uses the paper's graph models.
  Figs. 2 and 3 use a synthetic stand-in for its MEG cohort.
seed: 2018

params:
  method: move # the paper says only "rewire"; swap keeps the degrees
  realizations: 20

generators:
  # The paper gives neither the attachment count nor beta; 4 and 0.1 are our choices.
  barabasi_albert: {model: barabasi_albert, nodes: 100, attach: 4, count: 100}
  watts_strogatz: {model: watts_strogatz, nodes: 100, neighbors: 8, beta: 0.1, count: 100, connected: true}
  # The groups differ by construction: the synthetic patients have half as many hubs.
  synthetic_patients: {model: connectome, nodes: 148, hubs: 5, count: 23, threshold: {method: mst, mean_degree: 3}}
  synthetic_controls: {model: connectome, nodes: 148, hubs: 10, count: 23, threshold: {method: mst, mean_degree: 3}}

metrics: [euclidean, schieber, diffusion]

rewiring:
  compounding: {method: $method, mode: compound, fractions: {from: 0.001, to: 1, step: 0.001}}
  restarting: {method: $method, mode: independent, fractions: {from: 0.01, to: 1, step: 0.01}}
  link_by_link: {method: $method, steps: all, realizations: $realizations}

tests:
  valid: {permutations: 9999, correction: max}
  # 500 permutations cannot reach 0.05/222 unless p may be 0, which makes the test invalid.
  as_written: {permutations: 500, correction: bonferroni, p_value: raw}

analyses:
  fig1: {type: profile, groups: [barabasi_albert, watts_strogatz], rewiring: compounding, normalize: true}
  fig1_independent: {type: profile, groups: [barabasi_albert, watts_strogatz], rewiring: restarting, normalize: true}
  fig2: {type: discriminability, groups: [synthetic_patients, synthetic_controls], rewiring: link_by_link, test: valid}
  fig2_as_written: {type: discriminability, groups: [synthetic_patients, synthetic_controls], rewiring: link_by_link, test: as_written}
  direct: {type: pairwise, groups: [synthetic_patients, synthetic_controls], test: valid}
  fig3: {type: runtime, groups: [synthetic_patients, synthetic_controls], rewiring: link_by_link}

claims:
  - text: "Fig. 1: all three distances saturate by p = 0.1 (within 15% of their value at p = 1) when rewiring compounds"
    check: |
      all(filter(fig1.summary, .level == 0.1), {
        let early = #;
        let final = find(fig1.summary, .level == 1 && .group == early.group && .metric == early.metric);
        abs(early.mean - final.mean) <= 0.15 * final.mean
      })
  - text: "Fig. 1: they also saturate by p = 0.1 when each level starts from the original graph"
    check: |
      all(filter(fig1_independent.summary, .level == 0.1), {
        let early = #;
        let final = find(fig1_independent.summary, .level == 1 && .group == early.group && .metric == early.metric);
        abs(early.mean - final.mean) <= 0.15 * final.mean
      })
  - text: "Fig. 2: on the MEG cohort, euclidean separates the groups at 32.89% of levels, diffusion at 26.58%, and schieber at the fewest"
  - text: "Fig. 2: on the MEG cohort, no level below 11% or above about 70% rewired separates the groups"
  - text: "Fig. 2: on the MEG cohort, comparing the graphs directly does not separate the groups"
  - text: The paper's ranking, with euclidean first, carries over to the stand-in under a valid test
    check: |
      let euclidean = find(fig2.discriminability, .metric == "euclidean").percent;
      all(filter(fig2.discriminability, .metric != "euclidean"), .percent < euclidean)
  - text: The paper's ranking, with euclidean first, carries over to the stand-in under the test as written
    check: |
      let euclidean = find(fig2_as_written.discriminability, .metric == "euclidean").percent;
      all(filter(fig2_as_written.discriminability, .metric != "euclidean"), .percent < euclidean)
  - text: Comparing the stand-in's graphs directly does not separate its groups
    check: all(direct.separation, .p > 0.05)
  - text: "Fig. 3: euclidean is the fastest distance, and diffusion the slowest"
    check: |
      let times = filter(fig3.runtime, !.prepared);
      let schieber = find(times, .metric == "schieber").median_s;
      find(times, .metric == "euclidean").median_s < schieber && schieber < find(times, .metric == "diffusion").median_s
