# Writes a PPM file: the scene of landscape.awk as a newspaper would print it, in dots of cyan, magenta and
# yellow. The dots are finer than anything in the scene, so a low-pass removes them. Run it with LC_ALL=C, in
# which %c is one byte.

function abs(value) { return value < 0 ? -value : value }

# Each ink has a grid of dots at an angle of its own, and a dot grows as the scene darkens.
function printed(x, y, channel,    along, across) {
  along = (x * cos(angle[channel]) + y * sin(angle[channel])) * 2 * pi / pitch
  across = (y * cos(angle[channel]) - x * sin(angle[channel])) * 2 * pi / pitch
  return clamp(0.5 + 2 * (light[channel] - 0.5 - (cos(along) + cos(across)) / 4))
}

BEGIN {
  pitch = 5
  angle[0] = pi / 12; angle[1] = 5 * pi / 12; angle[2] = pi / 4

  printf "P6\n%d %d\n255\n", width, height
  for (y = 0; y < height; y++) {
    for (x = 0; x < width; x++) {
      paint_scene(x, y)
      # The paper's margin, so pale that it takes no ink.
      paint(abs(x - width / 2) - width / 2 + 8, 8, 1.25, 1.25, 1.25)
      paint(abs(y - height / 2) - height / 2 + 8, 8, 1.25, 1.25, 1.25)
      # Neither is the ink black nor the paper white, which leaves a filter room to overshoot.
      for (channel = 0; channel < 3; channel++) printf "%c", 20 + 14 * int(15 * printed(x, y, channel) + 0.5)
    }
  }
}
