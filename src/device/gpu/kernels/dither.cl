// The noise of plan/encoding.h, in steps of the output.
INLINE Real dither(Long frame, int line) {
  unsigned hash = (unsigned)frame * 0x9E3779B1u ^ (unsigned)(line + 1) * 0x7FEB352Du;
  hash = (hash ^ hash >> 16) * 0x85EBCA6Bu;
  hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
  hash ^= hash >> 16;
  return (Real)((int)(hash & 0xFFFF) - (int)(hash >> 16)) * (REAL(1.0) / 65536);
}
