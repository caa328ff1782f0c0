# RiMEA 13: 100 people go up a stair 2 m wide and 5 m long, and then 100 go down it.
duration: 300
ground: {file: rooms-and-stair.obj, up: z, baked: true}
places: {below: [-15, -4, -7, 6], above: [12, -4, 20, 6]}
people:
  - {count: 100, area: below, speed: [0.97, 1.62], goal: above, leave: true, enter: [0, 90]}
measure:
  areas: {stair: [0, 0, 5, 2]}
