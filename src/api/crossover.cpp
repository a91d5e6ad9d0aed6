#include "bandwright/crossover.h"

#include "audio/design/crossover_design.h"

namespace bandwright {

std::vector<Fir> design_crossover(const CrossoverOptions& options) { return internal::design_ways(options); }

}  // namespace bandwright
