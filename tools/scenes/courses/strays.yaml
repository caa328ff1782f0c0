# Groups behind fences and rocks, a dog on the wrong side, and a pen with a 3 m gate.
duration: 1200
field: [0, 0, 90, 60]
fences:
  - [[30, 0], [30, 26]]
  - [[30, 32], [30, 60]]
  - [[60, 60], [60, 40], [78, 40]]
  - [[78, 0], [78, 5]]
  - [[78, 8], [78, 12], [90, 12]]
obstacles:
  - [[44, 12], [52, 10], [55, 18], [47, 21]]
  - [12, 28, 17, 33]
flocks:
  - {count: 12, area: [38, 30, 50, 42]}
  - {count: 4, area: [2, 48, 10, 58]}
  - {count: 3, area: [62, 50, 70, 58]}
  - {count: 1, area: [22, 2, 28, 8]}
dogs: [{position: [70, 20], policy: shepherd}]
pen: [78, 0, 90, 12]
