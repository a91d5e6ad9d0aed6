#include "run_dither.h"

#include <cstdint>
#include <set>

#include "audio/design/collapse.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr double kStepOfS16 = 0x1p-15;

/// 0 unless integers are asked for.
double step_of(std::optional<SampleFormat> format) {
  if (format == SampleFormat::s16) return kStepOfS16;
  if (format == SampleFormat::s24) return 0x1p-23;
  return format == SampleFormat::s32 ? 0x1p-31 : 0;
}

/// The normalising gain is the encoder's, so only the encoder's dither can come after it.
void leave_to_encoder(SoundJob& job, const SoundArguments& arguments) {
  std::vector<Shaper>& shapers = job.filters.chain.back().shapers;
  std::set<std::int32_t> dithered;
  bool differs = false;
  for (const Shaper& shaper : shapers) {
    if (is_limiter(shaper)) continue;
    const bool is_first_dither = shaper.kind == Shaper::Kind::dither && dithered.insert(shaper.line).second;
    differs = differs || !is_first_dither || shaper.level != step_of(arguments.format) ||
              arguments.dither == Dither::none;
  }
  std::erase_if(shapers, [](const Shaper& shaper) { return !is_limiter(shaper); });
  if (!dithered.empty()) job.default_dither = Dither::tpdf;
  if (differs) {
    job.warnings.emplace_back(
        "--normalize leaves out the configuration's last Dither, so the output is dithered only to the steps "
        "of its own format; use --gain to keep it");
  }
}

/// The encoder dithers all outputs or none, so where some are on its steps already, the rest get a shaper.
void complete_for_s16(SoundJob& job) {
  Link& last = job.filters.chain.back();
  std::set<std::int32_t> on_steps;
  for (const Shaper& shaper : last.shapers) {
    if (!is_limiter(shaper) && shaper.level >= kStepOfS16) on_steps.insert(shaper.line);
  }
  if (on_steps.empty()) return;
  job.default_dither = Dither::none;
  for (std::int32_t line = 0; line < static_cast<std::int32_t>(last.matrix.outputs); ++line) {
    if (!on_steps.contains(line)) last.shapers.push_back({Shaper::Kind::dither, line, kStepOfS16});
  }
  separate_noises(job.filters.chain);
}

}  // namespace

void settle_dither(SoundJob& job, const SoundArguments& arguments) {
  if (arguments.normalize_dbfs) {
    leave_to_encoder(job, arguments);
  } else if (arguments.format == SampleFormat::s16 && !arguments.dither) {
    complete_for_s16(job);
  }
}

}  // namespace bandwright::cli
