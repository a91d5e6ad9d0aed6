// The transform of folded points, and the rings that keep blocks of them.

// The fold's twist, exp(i pi n / 2 POINTS), is split: a constant for each point of a butterfly of the first
// stage here, and the butterfly's share inside that stage's twiddles.
INLINE void twist(Complex* v, int sign) {
  UNROLL for (int at = 0; at < turns_of(0) * radix_of(0); ++at) {
    v[at] = rotate_by(v[at], at % radix_of(0) * 32 / radix_of(0), sign);
  }
}

INLINE void forward(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  twist(v, +1);
  descend(v, buffer, twiddles);
}

INLINE void inverse(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  ascend(v, buffer, twiddles, INVERSE);
  twist(v, -1);
}

INLINE int input_slot(Arguments job, int block) { return (job.input_slot + block) % (int)job.input.count; }
INLINE int output_slot(Arguments job, int block) { return (job.output_slot + block) % (int)job.output.count; }

// In complex points.
INLINE Long block_in_ring(Window ring, int line, int slot) {
  return (ring.offset + line * ring.line_stride + slot) * BLOCK_POINTS;
}
