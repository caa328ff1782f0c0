ground: {file: overpass_3.obj, up: z}
gates: [{line: {at: [[22, 12], [32, 12]], z: 3}, open: false, toggle: [40]}]
flocks:
  - {count: 4, area: {at: [25, 2, 29, 8], z: 3}}
  - {count: 4, area: [25, 2, 29, 8]}
people:
  - {count: 5, area: [2, -6, 8, -2], goal: {at: [27, 25], z: 3}}
dogs:
  - {position: {at: [27, -4], z: 3}, policy: patrol, path: [{at: [27, -4], z: 3}, [5, 5]], loop: true}
pen: {at: [22, 20, 32, 30], z: 3}
