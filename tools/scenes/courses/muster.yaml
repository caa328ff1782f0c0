# 1,000 sheep all over 300 by 300 m, eight dogs, and a walled pen with a 12 m gate.
duration: 3600
field: [0, 0, 300, 300]
fences:
  - [[250, 0], [250, 19]]
  - [[250, 31], [250, 50], [300, 50]]
flocks: [{count: 1000}]
dogs:
  - {position: [204, 40], policy: shepherd}
  - {position: [208, 40], policy: shepherd}
  - {position: [212, 40], policy: shepherd}
  - {position: [216, 40], policy: shepherd}
  - {position: [220, 40], policy: shepherd}
  - {position: [224, 40], policy: shepherd}
  - {position: [228, 40], policy: shepherd}
  - {position: [232, 40], policy: shepherd}
pen: [250, 0, 300, 50]
