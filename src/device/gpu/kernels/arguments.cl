// The device's side of plan/launch.h and gpu/kernel_arguments.h, which give the meanings.

typedef struct {
  Long offset, line_stride, frame_stride, first, count;
} Window;

typedef struct {
  Window input, output;
  Long first, count;
  Long gain_bits;
  int lines, hop;
  int blocks, input_slot, output_slot;
  int lines_across, groups_along;
  int padding;
} Arguments;

typedef struct {
  int input, output, filter, delay;
} Term;

typedef struct {
  int line, first_term, terms;
} Route;

typedef struct {
  unsigned peak_bits, clipped;
} Meter;

#if defined(IN_PLACE) && IN_PLACE
#define APART
#else
#define APART __restrict__
#endif

// Every kernel has six pointers and a structure, so that a back end launches them all alike. `extra` is not
// restricted: the compiler would load its twiddles once, ahead of the loop over filters, and spill them.
#define PARAMETERS(Input, Output, Filter, Extra)                                                             \
  const GLOBAL Input *APART input, GLOBAL Output *APART output, const GLOBAL Route *__restrict__ routes,     \
      const GLOBAL Term *__restrict__ terms, const GLOBAL Filter *__restrict__ filters, GLOBAL Extra *extra, \
      const Arguments job

INLINE bool holds(Window window, Long frame) {
  return frame >= window.first && frame < window.first + window.count;
}

INLINE Long element_of(Window window, int line, Long frame) {
  return window.offset + line * window.line_stride + (frame - window.first) * window.frame_stride;
}
