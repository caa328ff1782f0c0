# RiMEA 3: one person keeps their speed down a stair 2 m wide and 10 m along the slope.
duration: 60
ground: {file: stair.obj, up: z, baked: true}
places: {foot: [-5, 0.8, -4, 1.2], head: [12.6, 0.8, 13.6, 1.2]}
people:
  - {count: 1, area: head, stair_speed: {up: 0.6, down: 0.75}, goal: foot, leave: true}
measure:
  lines: {foot: [[0, 0], [0, 2]], head: [[8.66, 0], [8.66, 2]]}
