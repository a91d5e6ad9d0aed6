// The passes of a PlanePass that run along rows. A line is a pair of rows.

INLINE Long row_offset(Planes pixels, Line line, int second) {
  const unsigned height = (unsigned)pixels.height, point = min(2 * line.number + second, height - 1);
  const unsigned row = EXTENSION != COSINE  ? point
                       : 2 * point < height ? 2 * point
                                            : 2 * (height - point) - 1;
  return pixels.offset + line.plane * pixels.plane_stride + row * pixels.row_stride;
}

// The lane's share and the constant are added last, so that one address serves a whole butterfly.
INLINE Long column_offset(Planes pixels, int at) {
  const Long stride = CONTIGUOUS ? 1 : pixels.column_stride, first = first_of(0, at), ahead = ahead_of(0, at);
  if (EXTENSION != COSINE) return first * stride + ahead * stride;
  return is_below(0, at, (LENGTH + 1) / 2) ? 2 * first * stride + 2 * ahead * stride
                                           : -2 * first * stride + (2 * (LENGTH - ahead) - 1) * stride;
}

INLINE unsigned bin_of(Planes spectrum, Line line, int at) {
  const unsigned first = first_of(SPECTRUM_STAGE, at), ahead = ahead_of(SPECTRUM_STAGE, at);
  return ahead % STRIP == 0 ? pair_at(spectrum, line.number, first) + pair_at(spectrum, 0, ahead)
                            : pair_at(spectrum, line.number, first + ahead);
}

// From the transform's first layout.
INLINE void store_spectra(Complex* v, LOCAL Real* memory, GLOBAL Real* output, const GLOBAL Real* tables,
                          const GLOBAL Complex* twiddles, ImageArguments job, Line line) {
  transform_line(v, memory, twiddles, tables, job, FORWARD);
  send_mirrors(v, memory);
  GLOBAL Pair* spectrum = (GLOBAL Pair*)(output + job.output.offset + line.plane * job.output.plane_stride);
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (!line.exists || !is_lower(at)) continue;
    const Complex z = v[at], mirror = has_mirror(at) ? *mirror_of(memory, point_of(SPECTRUM_STAGE, at)) : z;
    const Pair rows = {COMPLEX(z.x + mirror.x, z.y - mirror.y), COMPLEX(z.y + mirror.y, mirror.x - z.x)};
    spectrum[bin_of(job.output, line, at)] = rows;
  }
}

// Into that layout. In a turn, a line that does not exist would read what another is writing.
INLINE void load_spectra(Complex* v, LOCAL Real* memory, const GLOBAL Real* input, const GLOBAL Real* tables,
                         const GLOBAL Complex* twiddles, ImageArguments job, Line line, bool has_bottom) {
  const GLOBAL Pair* spectrum =
      (const GLOBAL Pair*)(input + job.input.offset + line.plane * job.input.plane_stride);
  Complex second[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) {
    v[at] = second[at] = COMPLEX(0, 0);
    if (at >= held_in(SPECTRUM_STAGE) || !is_lower(at) || (TURNS && !line.exists)) continue;
    const Pair rows = spectrum[bin_of(job.input, line, at)];
    v[at] = rows.top;
    second[at] = rows.bottom;
  }
  // Apart from the loads above, so that all of those are in flight together.
  UNROLL for (int at = 0; at < held_in(SPECTRUM_STAGE); ++at) {
    if (!is_lower(at)) continue;
    const Complex t = v[at], b = has_bottom ? second[at] : COMPLEX(0, 0);
    v[at] = COMPLEX(t.x - b.y, t.y + b.x);
    if (has_mirror(at)) *mirror_of(memory, point_of(SPECTRUM_STAGE, at)) = COMPLEX(t.x + b.y, b.x - t.y);
  }
  receive_mirrors(v, memory);
  transform_line(v, memory, twiddles, tables, job, INVERSE);
}

#if DECODES

INLINE void fetch_rows(const GLOBAL Input* input, ImageArguments job, Line line) {
  const unsigned lane = (unsigned)LANE % LINE_LANES, column = lane / 2 * (CACHE_LINE / INPUT_BYTES);
  if (line.exists && column < LENGTH) fetch_ahead(input + row_offset(job.input, line, lane % 2) + column);
}

KERNEL(LANES) void rows_forward(IMAGE_PARAMETERS) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  await_earlier_kernels();
  const Line line = locate(job, GROUP);
  const GLOBAL Input* top = input + row_offset(job.input, line, 0);
  const GLOBAL Input* bottom = input + row_offset(job.input, line, 1);
  Complex v[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) {
    v[at] = COMPLEX(0, 0);
    if (at >= held_in(0) || !is_below(0, at, LENGTH)) continue;
    if (EXTENSION == PADDED) {
      const int column = source_of(point_of(0, at), job.input.width, tables, job.column_indices);
      const Long offset = column * (CONTIGUOUS ? 1 : job.input.column_stride);
      if (column >= 0) v[at] = COMPLEX((Real)top[offset], (Real)bottom[offset]);
    } else {
      v[at] = COMPLEX((Real)top[column_offset(job.input, at)], (Real)bottom[column_offset(job.input, at)]);
    }
  }
  if (CONTIGUOUS && EXTENSION != PADDED) fetch_rows(input, job, locate(job, GROUP + GROUPS_AT_ONCE / 2));
  store_spectra(v, memory, output, tables, twiddles, job, line);
}

#elif TURNS

// For the upper row or the lower one, which becomes 0 if it is not there. The cache is left to the spectrum.
INLINE void apply_to_row(Complex* v, GLOBAL Real* scratch, ImageArguments job, Line line, int second) {
  enum { BATCH = DOUBLE_PRECISION ? 8 : 16 };
  const unsigned row = 2 * line.number + second;
  const bool exists = line.exists && row < job.held.height;
  GLOBAL Real* held_row = row_in(scratch, job.held, line.plane, row);
  const GLOBAL Real* weights_row = row_in(scratch, job.weights, line.plane, row);
  const Real level = level_of(scratch, job, line.plane);
  // A batch's loads come before its stores, which the compiler must take to be to the same memory.
  UNROLL for (int first = 0; first < held_in(0); first += BATCH) {
    Real held[BATCH], weights[BATCH];
    UNROLL for (int i = 0, at = first; i < BATCH; ++i, ++at) {
      const bool is_there = at < held_in(0) && exists && is_own(0, at);
      held[i] = is_there ? LOAD_ONCE(held_row + column_offset(job.held, at)) : 0;
      weights[i] = is_there && READS_WEIGHTS ? LOAD_ONCE(weights_row + column_offset(job.held, at)) : 1;
    }
    UNROLL for (int i = 0, at = first; i < BATCH; ++i, ++at) {
      if (at >= held_in(0)) continue;
      const Real result = by_rule(second ? v[at].y : v[at].x, held + i, weights[i], level);
      v[at] = second ? COMPLEX(v[at].x, result) : COMPLEX(result, v[at].y);
      if (WRITES_HELD && exists && is_own(0, at))
        STORE_FOR_GOOD(held[i], held_row + column_offset(job.held, at));
    }
  }
}

KERNEL(LANES) void rows_turn(IMAGE_PARAMETERS) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  await_earlier_kernels();
  const Line line = locate(job, GROUP);
  Complex v[HELD];
  load_spectra(v, memory, output, tables, twiddles, job, line, 2 * line.number + 1 < job.held.height);
  apply_to_row(v, scratch, job, line, 0);
  apply_to_row(v, scratch, job, line, 1);
  store_spectra(v, memory, output, tables, twiddles, job, line);
}

#else

KERNEL(LANES) void rows_inverse(IMAGE_PARAMETERS) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  await_earlier_kernels();
  const Line line = locate(job, GROUP);
  const bool has_bottom = 2 * line.number + 1 < job.output.height;
  Complex v[HELD];
  load_spectra(v, memory, input, tables, twiddles, job, line, has_bottom);

  Levels levels = levels_of(scratch, job, line.plane);
  GLOBAL Output* top = output + row_offset(job.output, line, 0);
  GLOBAL Output* bottom = output + row_offset(job.output, line, 1);
  UNROLL for (int at = 0; at < held_in(0); ++at) {
    if (!line.exists || !is_own(0, at) || !is_below(0, at, LENGTH)) continue;
    if (EXTENSION == PADDED && point_of(0, at) >= (unsigned)job.output.width) continue;
    top[column_offset(job.output, at)] = encode_pixel(v[at].x, &levels);
    if (has_bottom) bottom[column_offset(job.output, at)] = encode_pixel(v[at].y, &levels);
  }
  report(levels, meters, job, line.plane);
}

#endif
