# 5,000 people leave three storeys by four stairs. Each half makes for its own end of the yard.
duration: 600
ground: {file: building.obj}
places: {west: [-10, -2, -8, 46], east: [80, -2, 82, 46]}
people:
  - {count: 800, area: {at: [0, 0, 36, 44], z: 0}, goal: west, leave: true}
  - {count: 800, area: {at: [36, 0, 72, 44], z: 0}, goal: east, leave: true}
  - {count: 850, area: {at: [0, 0, 36, 44], z: 3.6}, goal: west, leave: true}
  - {count: 850, area: {at: [36, 0, 72, 44], z: 3.6}, goal: east, leave: true}
  - {count: 850, area: {at: [0, 0, 36, 44], z: 7.2}, goal: west, leave: true}
  - {count: 850, area: {at: [36, 0, 72, 44], z: 7.2}, goal: east, leave: true}
