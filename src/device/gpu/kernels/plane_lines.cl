// What the passes of a PlanePass share: transforms of LENGTH points, the way to a frequency's mirror image,
// and the spectrum's place in memory.

enum { PERIODIC, COSINE, PADDED };
enum { IS_CHIRP = LENGTH != POINTS, SPECTRUM_STAGE = IS_CHIRP ? 0 : STAGES - 1 };

// In the first and the last stage, v[at] is point number `first_of` + `ahead_of`, of which that is a
// constant.
INLINE int held_in(int stage) { return turns_of(stage) * radix_of(stage); }
INLINE unsigned first_of(int stage, int at) { return butterfly_of(stage, at / radix_of(stage)); }
INLINE unsigned ahead_of(int stage, int at) { return at % radix_of(stage) * butterflies_of(stage); }
INLINE unsigned point_of(int stage, int at) { return first_of(stage, at) + ahead_of(stage, at); }
INLINE bool is_own(int stage, int at) { return !is_spare(stage, at / radix_of(stage)); }

// For most registers, that is known when compiling.
INLINE bool is_below(int stage, int at, unsigned limit) {
  const unsigned ahead = ahead_of(stage, at);
  return ahead + butterflies_of(stage) <= limit || (ahead < limit && point_of(stage, at) < limit);
}

INLINE void multiply_by_table(Complex* v, const GLOBAL Real* table, int stage, unsigned length, int sign) {
  UNROLL for (int at = 0; at < held_in(stage); ++at) {
    const Complex w =
        is_below(stage, at, length) ? ((const GLOBAL Complex*)table)[point_of(stage, at)] : COMPLEX(0, 0);
    v[at] = mul(v[at], sign == FORWARD ? w : conjugate(w));
  }
}

// FORWARD is from the first stage's layout to SPECTRUM_STAGE's, and INVERSE back.
INLINE void transform_line(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles,
                           const GLOBAL Real* tables, ImageArguments job, int sign) {
  if (IS_CHIRP) multiply_by_table(v, tables + job.chirp, 0, LENGTH, sign);
  if (IS_CHIRP || sign == FORWARD) descend(v, buffer, twiddles);
  if (IS_CHIRP) multiply_by_table(v, tables + job.chirp_filter, STAGES - 1, POINTS, sign);
  if (IS_CHIRP || sign == INVERSE) ascend(v, buffer, twiddles, INVERSE);
  if (IS_CHIRP) multiply_by_table(v, tables + job.chirp, 0, LENGTH, sign);
}

// A lane that holds a frequency up to LENGTH / 2 also works on its mirror image, which the lane that holds
// that leaves in local memory, or finds there.
INLINE bool is_lower(int at) {
  return is_own(SPECTRUM_STAGE, at) && is_below(SPECTRUM_STAGE, at, LENGTH / 2 + 1);
}
INLINE bool is_upper(int at) {
  return !is_below(SPECTRUM_STAGE, at, LENGTH / 2 + 1) && is_below(SPECTRUM_STAGE, at, LENGTH);
}
INLINE bool has_mirror(int at) {
  return !is_below(SPECTRUM_STAGE, at, 1) && is_below(SPECTRUM_STAGE, at, (LENGTH + 1) / 2);
}

INLINE LOCAL Complex* mirror_of(LOCAL Real* buffer, unsigned frequency) {
  const unsigned line = line_of(SPECTRUM_STAGE);
  return (LOCAL Complex*)buffer +
         (ACROSS_LINES ? (frequency - 1) * TILE + line : line * (POINTS / 2) + frequency - 1);
}

INLINE void send_mirrors(const Complex* v, LOCAL Real* buffer) {
  SYNC_GROUP();
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (is_own(SPECTRUM_STAGE, at) && is_upper(at))
      *mirror_of(buffer, LENGTH - point_of(SPECTRUM_STAGE, at)) = v[at];
  }
  SYNC_GROUP();
}

INLINE void receive_mirrors(Complex* v, LOCAL Real* buffer) {
  SYNC_GROUP();
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (is_upper(at)) v[at] = *mirror_of(buffer, LENGTH - point_of(SPECTRUM_STAGE, at));
  }
  // Otherwise the transform begins with a barrier of its own.
  if (IS_CHIRP) SYNC_GROUP();
}

// A spectrum lies by strip of STRIP columns, pair of rows, column, and row within the pair.
typedef struct ALIGNED(16) {
  Complex top, bottom;
} Pair;

INLINE unsigned pair_at(Planes spectrum, unsigned pair, unsigned column) {
  const unsigned pairs = (unsigned)(spectrum.height + 1) / 2;
  return (column / STRIP * pairs + pair) * STRIP + column % STRIP;
}

typedef struct {
  unsigned plane, number;
  bool exists;
} Line;

// Lanes past the last line repeat the first plane, and store nothing.
INLINE Line locate(ImageArguments job, unsigned group) {
  const unsigned line = group * TILE + line_of(0), plane = line / job.per_plane;
  const Line found = {plane < job.planes ? plane : 0, line % job.per_plane, plane < job.planes};
  return found;
}
