// plan/column_twiddles.h: the product of a factor for the column's low part, in a row of FINE_COLUMNS for
// each point, and one for its high part. Their tables begin at FINE_TWIDDLES and COARSE_TWIDDLES.
INLINE Complex column_twiddle(const GLOBAL Complex* twiddles, unsigned point, Long column) {
  const unsigned low = (unsigned)column % FINE_COLUMNS, high = (unsigned)(column / FINE_COLUMNS);
  const Complex fine = (twiddles + FINE_TWIDDLES + low)[point * FINE_COLUMNS];
  return COARSE_TWIDDLES == 0 ? fine : mul(fine, (twiddles + COARSE_TWIDDLES + high * POINTS)[point]);
}
