# RiMEA 7: 50 people, side by side, walk at speeds that are drawn from a distribution.
duration: 20
field: [0, 0, 100, 1000]
people:
  - count: 50
    area: [1, 0, 1.05, 1000]
    speed: {normal: [1.34, 0.26], min: 0.5, max: 2.2}
    goal: [99, 0, 100, 1000]
