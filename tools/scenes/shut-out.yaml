# For drove run --timing: no dog has a way to the sheep, so each search covers all that it may.
duration: 60
field: [0, 0, 900, 900]
fences: [[[450, 0], [450, 900]]]
flocks: [{count: 20000, area: [460, 10, 890, 890]}]
dogs:
  - {position: [20, 100], policy: shepherd}
  - {position: [20, 300], policy: shepherd}
  - {position: [20, 600], policy: shepherd}
  - {position: [20, 800], policy: shepherd}
pen: [800, 0, 900, 100]
