// A ShapePass. The formulas are those of plan/shaper.h.

enum { HARD_LIMIT, SOFT_LIMIT, QUANTISE, DITHER };
enum { KIND_BITS = 2 };

// Adding 0 x keeps what is not finite so.
INLINE Real limited(Real x, Real limit) { return fmin(fmax(x, -limit), limit) + 0 * x; }

INLINE Real shaped(Real x, int term, Real level, Long frame) {
  const int kind = term & ((1 << KIND_BITS) - 1);
  if (kind == HARD_LIMIT) return limited(x, level);
  if (kind == SOFT_LIMIT) {
    const Real s = limited(x / level, REAL(1.5));
    return level * (s - s * s * s / REAL(6.75));
  }
  // OpenCL's division need not be exact, even by a power of two.
  return level *
         rint(ldexp(x, -ilogb(level)) + (kind == DITHER ? dither(frame, -1 - (term >> KIND_BITS)) : 0));
}

KERNEL(LANES) void shape_lines(PARAMETERS(Real, Real, Real, int)) {
  const Walk walk = walk_of(job);
  const Route route = routes[walk.line];
  const GLOBAL int* shapers = (const GLOBAL int*)terms;
  for (Long frame = walk.first; frame < walk.end; frame += walk.step) {
    Real x = holds(job.input, frame) ? input[element_of(job.input, route.line, frame)] : 0;
    for (int t = route.first_term; t < route.first_term + route.terms; ++t) {
      x = shaped(x, shapers[t], filters[t], frame);
    }
    output[element_of(job.output, route.line, frame)] = x;
  }
}
