// Moves points between lanes, from one stage's layout to another's, through local memory.
//
// A point's slot follows from its number, whatever the stage: each first digit has a row, ROW_PITCH apart.
// Real and imaginary parts cross separately, which halves the buffer. Where local memory is scarcer still,
// each crosses in ROUNDS rounds, by ranges of rows.

INLINE unsigned row_of(int stage, int turn, int j) { return stage == 0 ? j : digit_of(stage, turn, 0); }

INLINE int round_of(int stage, int turn, int j) {
  return ROUNDS == 1 ? 0 : row_of(stage, turn, j) / (radix_of(0) / ROUNDS);
}

// Where lanes run along a row in every stage, a spare word after every HELD keeps them on different banks.
INLINE unsigned skewed(unsigned number) { return NATURAL_ORDER ? number : number + number / HELD; }

INLINE int slot_of(int stage, int turn, int j) {
  unsigned along = column_of(stage, turn);
  UNROLL for (int earlier = 1; earlier < STAGES; ++earlier) {
    if (earlier < stage) along += digit_of(stage, turn, earlier) * span_of(earlier);
  }
  const unsigned row = ROUNDS == 1 ? row_of(stage, turn, j) : row_of(stage, turn, j) % (radix_of(0) / ROUNDS);
  return line_of(stage) * LINE_PITCH + row * ROW_PITCH + skewed(along) +
         (stage == 0 ? 0 : skewed(j * span_of(stage)));
}

INLINE void sync_between(int from, int to) {
  const bool line_in_warp = WARP_LANES % LINE_LANES == 0 && !is_across_lines(from) && !is_across_lines(to);
  const bool row_in_warp = !NATURAL_ORDER && span_of(from < to ? from : to) <= WARP_LANES;
  if (ROUNDS == 1 && (line_in_warp || row_in_warp)) {
    SYNC_WARP();
  } else {
    SYNC_GROUP();
  }
}

// The caller sees to it that no other lane still reads the slots of `from`.
INLINE void exchange_reals(Real* held, LOCAL Real* buffer, int from, int to) {
  // In the first stage every lane has a share of every round, so what arrives may displace what has yet to
  // go.
  Real before[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) before[at] = held[at];
  UNROLL for (int round = 0; round < ROUNDS; ++round) {
    if (round > 0) SYNC_GROUP();
    UNROLL for (int at = 0; at < HELD; ++at) {
      const int turn = at / radix_of(from), j = at % radix_of(from);
      if (turn < turns_of(from) && !is_spare(from, turn) && round_of(from, turn, j) == round) {
        buffer[slot_of(from, turn, j)] = from == 0 || to == 0 ? before[at] : held[at];
      }
    }
    sync_between(from, to);
    UNROLL for (int at = 0; at < HELD; ++at) {
      const int turn = at / radix_of(to), j = at % radix_of(to);
      if (turn < turns_of(to) && round_of(to, turn, j) == round) {
        held[at] = is_spare(to, turn) ? 0 : buffer[slot_of(to, turn, j)];
      }
    }
  }
}

// `follows` says that the buffer's last use was an exchange into `from`. Then, in a single round, a lane
// writes just the slots that it read itself, and need not wait for the others.
INLINE void exchange(Complex* v, LOCAL Real* buffer, int from, int to, bool follows) {
  Real re[HELD], im[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) re[at] = v[at].x, im[at] = v[at].y;
  if (ROUNDS > 1 || !follows) SYNC_GROUP();
  exchange_reals(re, buffer, from, to);
  sync_between(from, to);
  exchange_reals(im, buffer, from, to);
  UNROLL for (int at = 0; at < HELD; ++at) v[at] = COMPLEX(re[at], im[at]);
}
