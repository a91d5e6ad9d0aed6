// RUN neighbouring pixels, moved as whole words where they are contiguous and aligned.

#define RUN_ALIGNMENT(bytes) (RUN * (bytes) < 16 ? RUN * (bytes) : 16)

#if INPUT_BYTES < 4
typedef unsigned InputWord;
#else
typedef Input InputWord;
#endif
#if OUTPUT_BYTES < 4
typedef unsigned OutputWord;
#else
typedef Output OutputWord;
#endif
enum {
  INPUTS_IN_WORD = sizeof(InputWord) / INPUT_BYTES,
  OUTPUTS_IN_WORD = sizeof(OutputWord) / OUTPUT_BYTES
};

typedef struct ALIGNED(RUN_ALIGNMENT(INPUT_BYTES)) {
  InputWord words[RUN / INPUTS_IN_WORD];
} InputRun;

typedef struct ALIGNED(RUN_ALIGNMENT(OUTPUT_BYTES)) {
  OutputWord words[RUN / OUTPUTS_IN_WORD];
} OutputRun;

// Whether every row of a plane that begins at `first` has a whole, aligned run from this column.
INLINE bool has_run(Planes planes, const GLOBAL void* first, int bytes, int column) {
  return planes.column_stride == 1 && column + RUN <= planes.width &&
         (((Long)(size_t)first | planes.row_stride * bytes) & (RUN_ALIGNMENT(bytes) - 1)) == 0;
}

INLINE void load_run(Real* values, const GLOBAL Input* pixels) {
  const InputRun run = *(const GLOBAL InputRun*)pixels;
  UNROLL for (int i = 0; i < RUN; ++i) {
#if INPUT_BYTES < 4
    values[i] = (Input)(run.words[i / INPUTS_IN_WORD] >> i % INPUTS_IN_WORD * INPUT_BYTES * 8);
#else
    values[i] = run.words[i];
#endif
  }
}

INLINE void store_run(const Output* values, GLOBAL Output* pixels) {
  OutputRun run;
  UNROLL for (int i = 0; i < RUN; ++i) {
#if OUTPUT_BYTES < 4
    const unsigned bits = (unsigned)(values[i] & ((1 << OUTPUT_BYTES * 8) - 1))
                          << i % OUTPUTS_IN_WORD * OUTPUT_BYTES * 8;
    run.words[i / OUTPUTS_IN_WORD] = i % OUTPUTS_IN_WORD == 0 ? bits : run.words[i / OUTPUTS_IN_WORD] | bits;
#else
    run.words[i] = values[i];
#endif
  }
  *(GLOBAL OutputRun*)pixels = run;
}
