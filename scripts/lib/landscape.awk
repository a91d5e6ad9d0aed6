# A scene for other programs to draw: paint_scene(x, y) sets light[0], light[1] and light[2], its red, green
# and blue from 0 to 1.

BEGIN { width = 384; height = 256; pi = atan2(0, -1) }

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
}
