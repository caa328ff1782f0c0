# Sheep graze a meadow with a copse and some rocks, until a dog trots through.
duration: 100
field: [[0, 0], [70, -4], [78, 30], [60, 52], [4, 46]]
obstacles:
  - [[44, 24], [50, 22], [54, 27], [51, 33], [45, 31]]
  - [[20, 34], [23, 33], [22, 36]]
  - [30, 8, 32, 10]
flocks:
  - {count: 120, area: [12, 8, 44, 34]}
  - {count: 2, area: [62, 30, 70, 40]}    # strays
dogs:
  - {position: [72, 8], policy: patrol, speed: 0.6, path: [[66, 2], [40, 2], [24, 12]]}
