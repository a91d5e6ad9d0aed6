# Writes a PPM file: a landscape as a newspaper would print it, in dots of cyan, magenta and yellow. The dots
# are finer than anything in the scene, so a low-pass removes them. Run it with LC_ALL=C, in which %c is
# one byte.

function abs(value) { return value < 0 ? -value : value }
function clamp(value) { return value < 0 ? 0 : value > 1 ? 1 : value }

# Lays a colour over the pixel. `depth` is how far inside its shape the pixel lies, and `softness` how wide the
# shape's edge is.
function paint(depth, softness, red, green, blue,    cover) {
  cover = clamp(0.5 + depth / softness)
  light[0] += cover * (red - light[0])
  light[1] += cover * (green - light[1])
  light[2] += cover * (blue - light[2])
}

function paint_scene(x, y) {
  light[0] = 0.25; light[1] = 0.45; light[2] = 0.8
  paint(y - 80, 170, 0.92, 0.66, 0.45)
  paint(36 - sqrt((x - 262) ^ 2 + (y - 92) ^ 2), 2, 0.95, 0.9, 0.5)
  paint(y - 128 - 24 * sin(x / 47 + 2.2) - 7 * sin(x / 17), 2, 0.5, 0.36, 0.56)
  paint(y - 172 - 18 * sin(x / 62 + 5.2) - 4 * sin(x / 23), 2, 0.22, 0.42, 0.42)
  paint(y - 216 - 16 * sin(x / 80 + 1), 2, 0.1, 0.22, 0.26)
  # The paper's margin, so pale that it takes no ink.
  paint(abs(x - width / 2) - width / 2 + 8, 8, 1.25, 1.25, 1.25)
  paint(abs(y - height / 2) - height / 2 + 8, 8, 1.25, 1.25, 1.25)
}

# Each ink has a grid of dots at an angle of its own, and a dot grows as the scene darkens.
function printed(x, y, channel,    along, across) {
  along = (x * cos(angle[channel]) + y * sin(angle[channel])) * 2 * pi / pitch
  across = (y * cos(angle[channel]) - x * sin(angle[channel])) * 2 * pi / pitch
  return clamp(0.5 + 2 * (light[channel] - 0.5 - (cos(along) + cos(across)) / 4))
}

BEGIN {
  width = 384; height = 256; pitch = 5; pi = atan2(0, -1)
  angle[0] = pi / 12; angle[1] = 5 * pi / 12; angle[2] = pi / 4

  printf "P6\n%d %d\n255\n", width, height
  for (y = 0; y < height; y++) {
    for (x = 0; x < width; x++) {
      paint_scene(x, y)
      # Neither is the ink black nor the paper white, which leaves a filter room to overshoot.
      for (channel = 0; channel < 3; channel++) printf "%c", 20 + 14 * int(15 * printed(x, y, channel) + 0.5)
    }
  }
}
