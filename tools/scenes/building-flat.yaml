# The crowd of building.yaml with its storeys side by side, to measure what stacked floors cost.
duration: 600
ground: {file: building-flat.obj}
people:
  - {count: 800, area: [0, 0, 36, 44], goal: &west [-10, -2, -8, 142], leave: true}
  - {count: 800, area: [36, 0, 72, 44], goal: &east [80, -2, 82, 142], leave: true}
  - {count: 850, area: [0, 48, 36, 92], goal: *west, leave: true}
  - {count: 850, area: [36, 48, 72, 92], goal: *east, leave: true}
  - {count: 850, area: [0, 96, 36, 140], goal: *west, leave: true}
  - {count: 850, area: [36, 96, 72, 140], goal: *east, leave: true}
