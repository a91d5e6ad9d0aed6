// A PointRule, with the limits of PointLimits.

enum { RATIO, UPDATE, EXTEND, KNOWN, PRESENCE, FILL, RESTORE, CONSTANT, BRIGHTEST };
enum {
  READS_HELD = RULE <= EXTEND || RULE == FILL,
  READS_WEIGHTS = READS_HELD && RULE != RATIO,
  WRITES_HELD = RULE == UPDATE || RULE == EXTEND
};

#if DOUBLE_PRECISION
#define RESOLUTION 0x1p-53
#define LEAST_NORMAL 0x1p-1022
#else
#define RESOLUTION 0x1p-24f
#define LEAST_NORMAL 0x1p-126f
#endif

// The one number that the rule needs, which is the same all over a plane.
INLINE Real level_of(const GLOBAL Real* scratch, ImageArguments job, unsigned plane) {
  if (RULE == CONSTANT) return REAL_FROM_BITS(job.scale_bits);
  if (RULE == EXTEND) return (Real)job.repeat / (Real)(job.repeat + 3);
  if (RULE != RATIO && RULE != UPDATE && RULE != BRIGHTEST) return 0;
  const Real highest = fmax(scratch[job.summaries + plane * SUMMARY_REALS + HIGHEST], REAL(0.0));
  if (RULE == BRIGHTEST) return highest;
  return fmax(highest * (RULE == RATIO ? RESOLUTION : RESOLUTION * RESOLUTION), LEAST_NORMAL);
}

INLINE GLOBAL Real* row_in(GLOBAL Real* scratch, Planes planes, unsigned plane, unsigned row) {
  return scratch + planes.offset + plane * planes.plane_stride + row * planes.row_stride;
}

// For RESTORE, `held` is what the output holds.
INLINE Real by_rule(Real value, Real* held, Real weight, Real level) {
  if (RULE == RATIO) {
    const Real own_floor = fmin(fmax(*held * REAL(0.25), LEAST_NORMAL), level);
    return fmax(*held, REAL(0.0)) * RECIPROCAL(fmax(value, own_floor));
  }
  if (RULE == UPDATE) {
    const Real next = *held * (value * RECIPROCAL(weight));
    return *held = weight < 128 * RESOLUTION || next < level ? 0 : next;
  }
  if (RULE == EXTEND) {
    const Real before = *held;
    if (weight <= 0) *held = value;
    return *held + level * (*held - before);
  }
  if (RULE == KNOWN) return isfinite(value) ? value : 0;
  if (RULE == PRESENCE) return isfinite(value) ? 1 : 0;
  if (RULE == FILL) return isfinite(*held) || weight < REAL(0.015625) ? *held : value / weight;
  if (RULE == RESTORE) return isfinite(value) ? *held : value;
  return level;
}
