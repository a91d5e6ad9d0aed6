KERNEL(LANES) void mix_lines(PARAMETERS(Real, Real, Real, int)) {
  const Walk walk = walk_of(job);
  const Route route = routes[walk.line];
  for (Long frame = walk.first; frame < walk.end; frame += walk.step) {
    Real sum = 0;
    for (int t = 0; t < route.terms; ++t) {
      const Term term = terms[route.first_term + t];
      const Long source = frame - term.delay;
      const Real sample = holds(job.input, source) ? input[element_of(job.input, term.input, source)] : 0;
      // The first product stands alone, since 0 + -0 would lose the sign.
      sum = t == 0 ? sample * filters[term.filter] : sum + sample * filters[term.filter];
    }
    output[element_of(job.output, route.line, frame)] = sum;
  }
}
