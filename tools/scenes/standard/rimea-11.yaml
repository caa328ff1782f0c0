# RiMEA 11: 1,000 people choose between two doors, of which one is nearer to them all.
duration: 900
field: [0, 0, 30, 22]
obstacles: [[0, 20, 21, 22], [22, 20, 27, 22], [28, 20, 30, 22]]
places: {near: [21, 21, 22, 22], far: [27, 21, 28, 22]}
people:
  - {count: 1000, area: [0, 0, 15, 20], speed: [0.97, 1.62], goal: {any: [near, far]}, leave: true}
