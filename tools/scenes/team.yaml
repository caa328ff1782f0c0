# Three shepherds gather 150 sheep from all over a farm.
field: [0, 0, 110, 62]
fences:
  - [[0, 38], [24, 38]]
  - [[52, 62], [52, 44]]
  - [[38, 0], [38, 16]]
  - [[90, 0], [90, 10], [83, 5]]
  - [[83, 22], [90, 17], [90, 26], [110, 26]]
obstacles:
  - [[52, 24], [58, 22], [61, 27], [56, 31], [51, 29]]
flocks: [{count: 150, area: [2, 2, 82, 60]}]
dogs:
  - {position: [96, 40], policy: shepherd}
  - {position: [100, 44], policy: shepherd}
  - {position: [104, 40], policy: shepherd}
pen: [90, 0, 110, 26]
