// What the links of a TandemPass share. Only CUDA has these: in OpenCL 1.2, work-groups cannot see one
// another's stores.

struct LinkArguments {
  Real *input, *output, *input_imaginary, *output_imaginary;
  LineArguments lines;
};

struct TandemArguments {
  LinkArguments links[3];  // TandemPass::kMostLinks
  Long first_counter;
  Long units;
};

// A unit's counter says how many work-groups have stored their share of it, in all its links.
INLINE void wait_for_groups(const unsigned* counter, unsigned groups) {
  for (unsigned done = 0; LANE == 0 && done < groups;)
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(done) : "l"(counter) : "memory");
  SYNC_GROUP();
}

INLINE void count_group(unsigned* counter) {
  SYNC_GROUP();
  if (LANE == 0) asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counter) : "memory");
}
