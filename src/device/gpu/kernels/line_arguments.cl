// The device's side of plan/transform_launch.h and gpu/line_arguments.h, which give the meanings.

enum { INTERLEAVED, SPLIT, REAL_ONLY };
enum { UNMAPPED, BOUNDED, HALF_SPECTRUM, EVEN_THEN_ODD };
enum { MOST_AXES = 6 };

typedef struct {
  Long offset, point_stride, index_stride, whole_rows, last_row, weights;
  Long axis_strides[MOST_AXES];
  Long conjugated;
} Side;

typedef struct {
  Side input, output;
  Long column_steps[MOST_AXES];
  Long columns, nyquist, filter, scale_bits;
  unsigned counts[MOST_AXES];
  unsigned first_line, end_line, axes, padding;
} LineArguments;
