// The middle pass of a PlanePass. A line is a column of the spectrum.

// From the column's first row, in complex numbers.
INLINE unsigned row_offset(unsigned row) { return row / 2 * 2 * STRIP + row % 2; }

INLINE Long offset_of(int at) {
  const unsigned first = first_of(0, at), ahead = ahead_of(0, at);
  return ahead % 2 == 0 ? (Long)row_offset(first) + row_offset(ahead) : row_offset(first + ahead);
}

INLINE const GLOBAL Complex* stored_gains(const GLOBAL Real* tables, ImageArguments job, unsigned column) {
  return (const GLOBAL Complex*)(tables + job.stored) + column * LENGTH;
}

INLINE void mask_bins(Complex* v, const GLOBAL Real* tables, ImageArguments job, unsigned column) {
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (!is_below(SPECTRUM_STAGE, at, LENGTH)) continue;
    const Long row = (Long)first_of(SPECTRUM_STAGE, at) + ahead_of(SPECTRUM_STAGE, at);
    const bool is_mean = column == 0 && is_below(SPECTRUM_STAGE, at, 1);
    if (STORED_GAINS) v[at] = times_stored(v[at], stored_gains(tables, job, column)[row], job);
    v[at] = scaled(v[at], gain_at(tables + job.across + column, tables + job.down + row, job, is_mean));
  }
}

// In one row, for the column and for its mirror image.
INLINE Complex cosine_gains(const GLOBAL Real* tables, ImageArguments job, unsigned column, Long row,
                            bool is_mean) {
  const GLOBAL Real* down = tables + job.down + row;
  const Complex gains = COMPLEX(gain_at(tables + job.across + column, down, job, is_mean),
                                gain_at(tables + job.mirrored + column, down, job, false));
  if (!STORED_GAINS) return gains;
  const Complex stored = stored_gains(tables, job, column)[row];
  return COMPLEX(gains.x * stored.x, gains.y * stored.y);
}

// plan/image_pass.h has the formulas.
INLINE void mask_cosines(Complex* v, LOCAL Real* buffer, const GLOBAL Real* tables, ImageArguments job,
                         unsigned column) {
  const Complex column_turn = ((const GLOBAL Complex*)(tables + job.column_turns))[column];
  send_mirrors(v, buffer);
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (!is_lower(at)) continue;
    const Long row = (Long)first_of(SPECTRUM_STAGE, at) + ahead_of(SPECTRUM_STAGE, at);
    const bool is_first = is_below(SPECTRUM_STAGE, at, 1);
    LOCAL Complex* mirror = mirror_of(buffer, (unsigned)row);
    const Complex row_turn = ((const GLOBAL Complex*)(tables + job.row_turns))[row];
    const Complex p_turn = mul(column_turn, row_turn), q_turn = mul(column_turn, conjugate(row_turn));
    const Complex p = mul(v[at], p_turn), q = mul(has_mirror(at) ? *mirror : v[at], q_turn);

    const Complex near = cosine_gains(tables, job, column, row, is_first && column == 0);
    const Complex far = cosine_gains(tables, job, column, is_first ? 0 : LENGTH - row, false);
    const Complex sum = COMPLEX((p.x + q.x) * near.x, (p.y + q.y) * near.y);
    const Complex difference = COMPLEX((p.x - q.x) * far.y, (p.y - q.y) * far.x);
    v[at] = mul(add(sum, difference), conjugate(p_turn));
    if (has_mirror(at)) *mirror = mul(sub(sum, difference), conjugate(q_turn));
  }
  receive_mirrors(v, buffer);
}

KERNEL(LANES) void filter_columns(IMAGE_PARAMETERS) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  await_earlier_kernels();
  const Line line = locate(job, GROUP);
  const bool exists = line.exists && line.number < job.input.width;
  const unsigned column = exists ? line.number : 0;
  GLOBAL Complex* bins = (GLOBAL Complex*)(output + job.input.offset + line.plane * job.input.plane_stride) +
                         2 * pair_at(job.input, 0, column);

  Complex v[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) {
    v[at] = COMPLEX(0, 0);
    if (at >= held_in(0) || !exists || !is_below(0, at, LENGTH)) continue;
    if (EXTENSION == PADDED) {
      const int row = source_of(point_of(0, at), job.input.height, tables, job.row_indices);
      if (row >= 0) v[at] = bins[row_offset(row)];
    } else {
      v[at] = TILE < STRIP ? load_with_neighbours(bins + offset_of(at)) : bins[offset_of(at)];
    }
  }

  transform_line(v, memory, twiddles, tables, job, FORWARD);
  if (EXTENSION == COSINE) {
    mask_cosines(v, memory, tables, job, column);
  } else {
    mask_bins(v, tables, job, column);
  }
  transform_line(v, memory, twiddles, tables, job, INVERSE);

  UNROLL for (int at = 0; at < held_in(0); ++at) {
    if (!exists || !is_own(0, at) || !is_below(0, at, LENGTH)) continue;
    if (EXTENSION != PADDED || point_of(0, at) < (unsigned)job.input.height) bins[offset_of(at)] = v[at];
  }
}
