// Moves points between lanes, from one stage's layout to another's, through local memory.
//
// In a stage, a row of `span` lanes shares one transform of HELD x span points, and a lane's j-th point
// is number (row HELD + j) span + column. In the last stage the span is 1.
//
// Real and imaginary parts cross separately, which halves the buffer. Where local memory is scarcer still,
// each crosses in ROUNDS rounds, by ranges of the point's number.

enum { EXCHANGE_REALS = (POINTS + POINTS / HELD) / ROUNDS };

INLINE int span_of(int stage) { return stage == STAGES - 1 ? 1 : LANES >> stage * HELD_BITS; }

INLINE int round_of(int stage, int j) {
  if (ROUNDS == 1) return 0;
  return stage == 0 ? j / (HELD / ROUNDS) : LANE / (LANES / ROUNDS);
}

// One spare word after every HELD keeps the lanes of a warp on different banks in every layout.
INLINE int padded(unsigned number) { return number + number / HELD; }

INLINE int slot_of(int stage, int j) {
  if (stage == 0) return padded(LANE) + padded(j % (HELD / ROUNDS) * LANES);
  const unsigned span = span_of(stage), lane = (unsigned)LANE % (LANES / ROUNDS);
  return padded(lane / span * HELD * span + lane % span) + padded(j * span);
}

// Points never leave the row of the earlier stage.
INLINE void sync_between(int from, int to) {
  if (ROUNDS == 1 && span_of(from < to ? from : to) <= WARP_LANES) {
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
  UNROLL for (int j = 0; j < HELD; ++j) before[j] = held[j];
  UNROLL for (int round = 0; round < ROUNDS; ++round) {
    if (round > 0) SYNC_GROUP();
    UNROLL for (int j = 0; j < HELD; ++j) {
      if (round_of(from, j) == round) buffer[slot_of(from, j)] = from == 0 || to == 0 ? before[j] : held[j];
    }
    sync_between(from, to);
    UNROLL for (int j = 0; j < HELD; ++j) {
      if (round_of(to, j) == round) held[j] = buffer[slot_of(to, j)];
    }
  }
}

// `follows` says that the buffer's last use was an exchange into `from`. Then, in a single round, a lane
// writes just the slots that it read itself, and need not wait for the others.
INLINE void exchange(Complex* v, LOCAL Real* buffer, int from, int to, bool follows) {
  Real re[HELD], im[HELD];
  UNROLL for (int j = 0; j < HELD; ++j) re[j] = v[j].x, im[j] = v[j].y;
  if (ROUNDS > 1 || !follows) SYNC_GROUP();
  exchange_reals(re, buffer, from, to);
  sync_between(from, to);
  exchange_reals(im, buffer, from, to);
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = COMPLEX(re[j], im[j]);
}
