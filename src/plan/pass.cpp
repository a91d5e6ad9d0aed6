#include "plan/pass.h"

#include <fmt/format.h>

#include <array>

namespace bandwright::internal {
namespace {

std::string action_of(const SpectralPass& pass) {
  const bool loads_samples = pass.load == SpectralPass::Load::samples;
  const bool stores_samples = pass.store == SpectralPass::Store::samples;
  const bool is_split = pass.rows > 1;
  const std::string load = fmt::format("{} -> FFT", is_split ? "load rows" : "fold");
  const std::string store = fmt::format("filters -> inverse FFT -> {}", is_split ? "store rows" : "unfold");
  return fmt::format("{} -> {} ({}{} points)", loads_samples ? load : "load spectra -> sum",
                     stores_samples ? store : "store spectra",
                     is_split ? fmt::format("{} rows of ", pass.rows) : "", pass.points);
}

std::string action_of(const ColumnPass& pass) {
  return fmt::format("{} ({} columns of {} points)",
                     pass.action == ColumnPass::Action::split ? "fold -> FFT -> store rows"
                                                              : "load rows -> inverse FFT -> unfold",
                     pass.columns, pass.points);
}

std::string side_of(const TransformPass::Side& side) {
  constexpr std::array kStorages = {"interleaved", "split", "real"};
  constexpr std::array kMaps = {"", ", bounded", ", half spectrum", ", even then odd"};
  return fmt::format("{} {}{}{}{}", kStorages.at(static_cast<std::size_t>(side.storage)),
                     side.lines_adjacent ? "columns" : "rows", kMaps.at(static_cast<std::size_t>(side.map)),
                     side.weighted ? ", weighted" : "", side.twiddled ? ", twiddled" : "");
}

std::string action_of(const TransformPass& pass) {
  return fmt::format("load {} -> FFT{} -> store {} ({} points{})", side_of(pass.load),
                     pass.filtered ? " -> filter -> FFT" : "", side_of(pass.store), pass.points,
                     pass.columns > 0 ? fmt::format(" of {}", pass.points * pass.columns) : "");
}

std::string action_of(const TandemPass& pass) {
  std::string text = fmt::format("in tandem, {} units apart:", pass.lag);
  for (const TandemPass::Link& link : pass.links) {
    text += fmt::format(" {} in units of {} lines{}", action_of(link.pass), link.lines(),
                        &link == &pass.links.back() ? "" : ";");
  }
  return text;
}

std::string action_of(const MixPass& /*pass*/) { return "mix gains and delays"; }

std::string action_of(const ShapePass& /*pass*/) { return "limit and dither"; }

std::string action_of(const DecodePass& pass) { return fmt::format("decode {}", name_of(pass.format)); }

std::string action_of(const EncodePass& pass) {
  return fmt::format("{}{}{}encode {}", pass.metered ? "meter -> " : "",
                     pass.clip == Clip::soft ? "soft clip -> " : "",
                     pass.dither == Dither::tpdf ? "dither -> " : "", name_of(pass.format));
}

}  // namespace

Precision precision_of(const Pass& pass) {
  return std::visit([](const auto& kind) { return kind.precision; }, pass);
}

std::string describe(const Pass& pass) {
  return fmt::format("{}, {} precision", std::visit([](const auto& kind) { return action_of(kind); }, pass),
                     name_of(precision_of(pass)));
}

}  // namespace bandwright::internal
