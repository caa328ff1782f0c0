# You are the dog. Gather the sheep from all over the farm, and drive them into the pen.
#   drove view tools/scenes/game.yaml
duration: 900
field: [0, 0, 90, 70]
fences:
  - [[0, 42], [22, 42]]
  - [[44, 70], [44, 50]]
  - [[34, 0], [34, 16]]
  - [[72, 0], [72, 16], [66, 23]]    # the pen's wall, with a wing to lead them in
  - [[90, 16], [82, 16]]
obstacles:
  - [[44, 30], [50, 28], [53, 33], [48, 37], [43, 35]]
flocks:
  - {count: 9, area: [8, 16, 24, 32]}
  - {count: 6, area: [10, 52, 30, 64]}
  - {count: 6, area: [62, 48, 82, 62]}
  - {count: 3, area: [42, 6, 58, 16]}
dogs:
  - {position: [4, 4], policy: player}
pen: [72, 0, 90, 16]
