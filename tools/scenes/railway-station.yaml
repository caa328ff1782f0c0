# Four trains empty through twelve ticket gates, while others come in for the train at 420 s.
# An alarm at 500 s sends everyone who is left to the exits.
duration: 900
ground: {file: railway-station.obj, up: z, baked: true}
places:
  platform: [0, 0, 100, 6]
  carriages: [5, 0, 95, 1]
  tickets: [30, 43, 38, 48]
  north: [48, 49, 52, 50]
  west: [28, 36, 29, 39]
  east: [71, 36, 72, 39]
obstacles:                          # the barrier, and the cabinets between the gates
  - [28, 29.4, 43.7, 30.6]
  - [44.4, 29.4, 44.7, 30.6]
  - [45.4, 29.4, 45.7, 30.6]
  - [46.4, 29.4, 46.7, 30.6]
  - [47.4, 29.4, 47.7, 30.6]
  - [48.4, 29.4, 48.7, 30.6]
  - [49.4, 29.4, 49.7, 30.6]
  - [50.4, 29.4, 50.7, 30.6]
  - [51.4, 29.4, 51.7, 30.6]
  - [52.4, 29.4, 52.7, 30.6]
  - [53.4, 29.4, 53.7, 30.6]
  - [54.4, 29.4, 54.7, 30.6]
  - [55.4, 29.4, 60, 30.6]
  - [61.5, 29.4, 72, 30.6]
gates:
  - {line: [[43.7, 30], [44.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[44.7, 30], [45.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[45.7, 30], [46.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[46.7, 30], [47.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[47.7, 30], [48.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[48.7, 30], [49.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[49.7, 30], [50.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[50.7, 30], [51.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[51.7, 30], [52.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[52.7, 30], [53.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[53.7, 30], [54.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[54.7, 30], [55.4, 30]], service: 2, one_way: [0, 1]}
  - {line: [[60, 30], [61.5, 30]], max_flow: 1, one_way: [0, -1]}      # the way in
people:
  - name: arriving
    count: 500                      # on each train
    area: carriages
    enter: {every: 140, over: 25, times: 4, from: 10}
    speed: &adults {normal: [1.34, 0.26], min: 0.5, max: 2.2}
    stair_speed: &stairs {up: 0.7, down: 0.85}
    goal: &exits {any: [north, west, east]}
    leave: true
  - name: departing
    count: 120
    area: north
    enter: {per_second: 0.5}
    speed: *adults
    stair_speed: *stairs
    journey:
      - {to: tickets, wait: {lognormal: [3, 0.5], max: 90}}
      - {to: platform, until: 420}
    goal: carriages
    leave: true
  - {name: staff, count: 6, area: [40, 34, 60, 40], speed: *adults}     # they stand until the alarm
events:
  - {at: 500, send: all, goal: *exits, delay: [0, 30], leave: true}
measure:
  lines:
    gates: [[43, 30.3], [56, 30.3]]
    west_stair: [[34, 10], [38, 10]]
    east_stair: [[62, 10], [66, 10]]
  areas:
    before_gates: [43, 24, 56, 29]
