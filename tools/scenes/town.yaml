# A town at the end of the working day: 3,600 people, who make for the station, the ferry, the
# market and two bus stops. A train comes in at 20 s, and the barrier to the ferry opens at 45 s.
duration: 420
field: [0, 0, 130, 84]
obstacles:
  - [7, 7, 30, 26]
  - [36, 7, 58, 22]
  - [[64, 7], [92, 7], [92, 26], [78, 26], [64, 16]]
  - [7, 32, 22, 52]
  - [26, 32, 40, 41]
  - [26, 44, 40, 52]
  - [7, 58, 34, 77]
  - [[40, 62], [50, 62], [60, 77], [40, 77]]
  - [[58, 60], [92, 60], [92, 77], [68, 77]]
  - [80, 32, 92, 54]
  - [99, 0, 130, 20]
  - [[57, 39], [61, 37], [65, 39], [65, 43], [61, 45], [57, 43]]  # the fountain
  # The front of the station, with three doors.
  - [106, 20, 107, 31]
  - [106, 34, 107, 40]
  - [106, 44, 107, 50]
  - [106, 53, 107, 64]
  - [106, 64, 130, 65]
fences:
  - [[106, 65], [106, 72]]
  - [[106, 77], [106, 84]]
gates:
  - {line: [[106, 72], [106, 77]], toggle: [45]}
places:
  station: [126, 22, 130, 62]
  ferry: [124, 66, 130, 84]
  market: [44, 47, 76, 58]
  south bus: [0, 0, 6, 6]
  north bus: [0, 78, 6, 84]
people:
  - {count: 1000, area: [0, 0, 98, 84], goal: station, speed: &pace [1.1, 1.6], leave: true}
  - {count: 700, area: [112, 22, 124, 62], enter: [20, 120], goal: south bus, speed: *pace, leave: true}
  - {count: 600, area: [0, 0, 98, 84], goal: ferry, speed: *pace, leave: true}
  - {count: 500, area: [0, 0, 105, 84], goal: south bus, speed: *pace, leave: true}
  - {count: 500, area: [0, 0, 105, 84], goal: north bus, speed: *pace, leave: true}
  - {count: 300, area: [0, 0, 105, 84], goal: market, speed: [0.8, 1.2]}
