graph [
  node [
    id 0
    label "amygdala"
  ]
  node [
    id 1
    label "caudate"
  ]
  node [
    id 2
    label "insula"
  ]
  node [
    id 3
    label "putamen"
  ]
  node [
    id 4
    label "pallidum"
  ]
  node [
    id 5
    label "thalamus"
  ]
  edge [
    source 0
    target 1
    weight 3
  ]
  edge [
    source 0
    target 2
    weight 0.5
  ]
  edge [
    source 1
    target 2
    weight 1.25
  ]
  edge [
    source 1
    target 3
    weight 7
  ]
  edge [
    source 2
    target 4
    weight 2
  ]
  edge [
    source 3
    target 5
    weight 1
  ]
  edge [
    source 4
    target 5
    weight 12.75
  ]
]
