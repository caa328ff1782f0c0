# RiMEA 14: 50 people have a short way over two stairs, and a long level one.
duration: 200
ground: {file: two-ways.obj, up: z, baked: true}
people:
  - {count: 50, area: [0, 0, 4, 6], speed: [0.97, 1.62], goal: [24, 0, 26, 4], leave: true}
measure:
  lines: {stairs: [[13, 0], [13, 4]], level: [[13, 18], [13, 22]]}
