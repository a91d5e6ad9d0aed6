// Who holds what, as a work-group transforms TILE lines of POINTS points with LINE_LANES lanes for each.
//
// A point's number is a string of digits, one for each of the STAGES stages, the first the most
// significant. A stage's butterfly takes the points that differ only in its digit, and puts a digit of the
// frequency in its place. Those points lie `span` apart, and the later digits make up their `column`.
// A lane has `turns` butterflies, and keeps point j of its i-th in v[i radix + j].
//
// With NATURAL_ORDER, butterflies are numbered so that the last stage's number b gives the frequencies
// b + j POINTS / radix. Without, they are numbered as their points are, which keeps later stages within a
// warp. gpu/transform_layout.h has the other constants.

// Not from an array, which the compiler may read too late to unroll the loops that depend on it.
INLINE int radix_of(int stage) {
  return stage == 0 ? RADIX_0 : stage == 1 ? RADIX_1 : stage == 2 ? RADIX_2 : stage == 3 ? RADIX_3 : RADIX_4;
}

// The product of the radices before this stage's.
INLINE int done_before(int stage) {
  int product = 1;
  UNROLL for (int earlier = 0; earlier < STAGES; ++earlier) {
    product *= earlier < stage ? radix_of(earlier) : 1;
  }
  return product;
}

INLINE int span_of(int stage) { return POINTS / done_before(stage + 1); }
INLINE int butterflies_of(int stage) { return POINTS / radix_of(stage); }
INLINE int turns_of(int stage) { return (butterflies_of(stage) + LINE_LANES - 1) / LINE_LANES; }

// Whether neighbouring lanes take neighbouring lines, rather than neighbouring butterflies.
INLINE bool is_across_lines(int stage) { return stage == STAGES - 1 ? LAST_ACROSS_LINES : ACROSS_LINES; }

INLINE unsigned line_of(int stage) {
  if (TILE == 1) return 0;
  return is_across_lines(stage) ? (unsigned)LANE % TILE : (unsigned)LANE / LINE_LANES;
}

INLINE unsigned wanted_butterfly(int stage, int turn) {
  const unsigned place = TILE == 1                ? LANE
                         : is_across_lines(stage) ? (unsigned)LANE / TILE
                                                  : (unsigned)LANE % LINE_LANES;
  return NATURAL_ORDER ? place + turn * LINE_LANES : place * turns_of(stage) + turn;
}

// Lanes left over in the last turn repeat the last butterfly, and must store nothing.
INLINE bool is_spare(int stage, int turn) {
  return (turn + 1) * LINE_LANES > butterflies_of(stage) &&
         wanted_butterfly(stage, turn) >= butterflies_of(stage);
}

INLINE unsigned butterfly_of(int stage, int turn) {
  return is_spare(stage, turn) ? butterflies_of(stage) - 1 : wanted_butterfly(stage, turn);
}

INLINE unsigned column_of(int stage, int turn) {
  const unsigned butterfly = butterfly_of(stage, turn);
  return NATURAL_ORDER || stage == 0 ? butterfly / done_before(stage) : butterfly % span_of(stage);
}

// The butterfly's digit for an earlier stage.
INLINE unsigned digit_of(int stage, int turn, int earlier) {
  const unsigned weight = NATURAL_ORDER ? done_before(earlier) : span_of(earlier) / radix_of(stage);
  return butterfly_of(stage, turn) / weight % radix_of(earlier);
}
