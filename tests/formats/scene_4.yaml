seed: 4
ground: {file: overpass_3.obj, up: z}
flocks: [{count: 4, area: {at: [25, 2, 29, 8], z: 3}}]
sheep: {dog_range: 9, states: {grazing: {max_speed: 0.5}}}
people:
  - {file: people_2_start.csv}
  - {count: 4, area: [2, -6, 8, -2], goal: {at: [27, 25], z: 3}, enter: [1, 9]}
  - {count: 2, area: [2, 2, 8, 8], goal: [40, 30], enter: 30}
dogs: [{position: [5, 5], policy: learned, weights: weights_1.json}]
waypoints: [{at: [27, 15], z: 3}]
pen: {at: [22, 20, 32, 30], z: 3}
