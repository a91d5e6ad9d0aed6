# Writes a PGM file: the scene of landscape.awk in grey, with grain and with two waves of interference. The
# coarser falls on a bin of the spectrum, and the finer between bins. Run it with LC_ALL=C, in which %c is one
# byte.

# From -0.5 to 0.5. Unlike rand(), it is the same in every awk.
function grain() {
  seed = seed * 16807 % 2147483647
  return seed / 2147483647 - 0.5
}

BEGIN {
  seed = 1
  printf "P5\n%d %d\n255\n", width, height
  for (y = 0; y < height; y++) {
    for (x = 0; x < width; x++) {
      paint_scene(x, y)
      grey = 0.3 * light[0] + 0.6 * light[1] + 0.1 * light[2]
      waves = 20 * cos(2 * pi * (x / 32 + y * 3 / 32)) + 12 * cos(2 * pi * (0.21 * x - 0.13 * y))
      printf "%c", int(8 + 230 * grey + waves + 12 * grain())
    }
  }
}
