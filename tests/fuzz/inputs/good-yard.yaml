seed: 3
step: 0.05
field: [0, 0, 24, 16]
fences: [[[12, 0], [12, 6]]]
gates: [{line: [[12, 6], [12, 9]], open: true, toggle: [0.2, 90]}]
sheep:
  dog_range: 12
  states: {stressed: {cohesion: 0.9}, resting: {like: eating, appetite: 0.5}}
  transitions:
    - {to: stressed, min_alarm: 0.3}
    - {from: stressed, to: resting, max_alarm: 0.1}
    - {from: grazing, to: resting, per_second: 2}
flocks: [{count: 6, area: [[1, 1], [11, 1], [6, 15]]}, {count: 2, area: [20, 1, 23, 4]}]
dogs:
  - {position: [14, 2], policy: shepherd}
  - {position: &corner [1, 15], policy: patrol, path: [[5, 15], *corner], speed: 2, loop: true}
  - {position: [2, 2], policy: learned}
waypoints: [[10, 12]]
pen: [18, 10, 24, 16]
