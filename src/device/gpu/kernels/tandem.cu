// A TandemPass. Work-groups come in rounds of ROUND_GROUPS, in which each link does one unit.
KERNEL(LANES) void transform_in_tandem(unsigned* scratch, const Complex* __restrict__ tables,
                                const Complex* twiddles, void*, void*, void*, const TandemArguments tandem) {
  LOCAL_ARRAY(Real, memory, 0);
  unsigned* counters = scratch + tandem.first_counter;
  // A work-group waits only for those with lower tickets, which have therefore begun.
  __shared__ unsigned ticket;
  if (LANE == 0) ticket = ATOMIC_ADD(counters + tandem.units, 1);
  SYNC_GROUP();
  const unsigned round = ticket / ROUND_GROUPS, place = ticket % ROUND_GROUPS, ends[] = {PLACE_ENDS};
  if (place < ends[0]) return link0::take_part(round, place, counters, tables, twiddles, memory, tandem);
#if LINKS > 2
  if (place >= ends[1]) return link2::take_part(round, place, counters, tables, twiddles, memory, tandem);
#endif
  link1::take_part(round, place, counters, tables, twiddles, memory, tandem);
}
