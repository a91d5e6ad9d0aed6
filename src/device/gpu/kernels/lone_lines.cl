// A TransformPass by itself.
KERNEL(LANES) void transform_lines(const GLOBAL Real* input, GLOBAL Real* output, const GLOBAL Real* input_imaginary,
                            GLOBAL Real* output_imaginary, const GLOBAL Complex* __restrict__ tables,
                            const GLOBAL Complex* twiddles, const LineArguments arguments) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  LineArguments job = arguments;
  job.first_line = GROUP * TILE;
  transform_tile(input, output, input_imaginary, output_imaginary, tables, twiddles, memory, job);
}
