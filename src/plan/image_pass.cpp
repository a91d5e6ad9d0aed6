#include "plan/image_pass.h"

#include <fmt/ranges.h>

#include <array>

namespace bandwright::internal {
namespace {

std::string words_for(const MaskKind& mask) {
  constexpr std::array kForms = {"Butterworth", "Gaussian", "ideal"};
  constexpr std::array kUses = {"low-pass", "high-pass", "start of a stop band", "end of a stop band"};
  std::vector<std::string> factors;
  for (const MaskTerm& term : mask.terms) {
    factors.push_back(fmt::format("{} {}", kForms.at(static_cast<std::size_t>(term.form)),
                                  kUses.at(static_cast<std::size_t>(term.use))));
    if (term.order > 0) factors.back() += fmt::format(" of order {}", term.order);
  }
  if (mask.stored) factors.emplace_back("stored gains");
  if (mask.keeps_mean) factors.emplace_back("mean kept");
  return fmt::format("mask ({})", fmt::join(factors, ", "));
}

std::string words_for(const Finish& finish, PixelType type) {
  return fmt::format("{}{}{}{}encode {}", finish.adds_mean ? "add mean -> " : "",
                     finish.magnitude ? "magnitude -> " : "", finish.stretched ? "normalize -> " : "",
                     finish.metered ? "meter -> " : "", name_of(type));
}

const char* words_for(PointRule rule) {
  constexpr std::array kRules = {
      "divide into the picture", "update the estimate",  "extend the picture",
      "zero missing pixels",     "mark present pixels",  "fill missing pixels",
      "put missing pixels back", "fill with a constant", "fill with the highest value"};
  return kRules.at(static_cast<std::size_t>(rule));
}

std::string steps_of(const PlanePass& pass) {
  const char* transform = pass.extension == Extension::cosine ? "DCT" : "FFT";
  const char* rows = pass.contiguous ? "rows" : "strided rows";
  switch (pass.step) {
    case PlanePass::Step::rows_forward:
      return fmt::format("{}: decode {} -> {}", rows, name_of(pass.type), transform);
    case PlanePass::Step::columns:
      return fmt::format("columns: {0} -> {1} -> inverse {0}", transform, words_for(pass.mask));
    case PlanePass::Step::rows_turn:
      return fmt::format("rows: inverse FFT -> {} -> FFT", words_for(pass.rule));
    default: return fmt::format("{}: inverse {} -> {}", rows, transform, words_for(pass.finish, pass.type));
  }
}

}  // namespace

std::string action_of(const PlanePass& pass) {
  return fmt::format("{} ({}{} points{})", steps_of(pass),
                     pass.extension == Extension::padded ? "padded to " : "", pass.length,
                     pass.points != pass.length ? fmt::format(", as a chirp of {}", pass.points) : "");
}

std::string action_of(const StencilPass& pass) {
  std::string stencil = pass.kind == StencilPass::Kind::sobel_l1 ? "Sobel (l1) -> " : "Sobel (l2) -> ";
  if (pass.kind == StencilPass::Kind::taps) {
    stencil = fmt::format("stencil ({} x {} taps, from {} left and {} up) -> ", pass.width, pass.height,
                          pass.left, pass.up);
  }
  return fmt::format("decode {} -> {}{}", name_of(pass.input), pass.width * pass.height > 1 ? stencil : "",
                     words_for(pass.finish, pass.output));
}

std::string action_of(const GainPass& pass) {
  return fmt::format("{} bins: {}", pass.is_complex ? "complex" : "real", words_for(pass.mask));
}

std::string action_of(const PointPass& pass) {
  return fmt::format("{} ({} to {})", words_for(pass.rule), name_of(pass.input), name_of(pass.output));
}

std::string action_of(const SummaryPass& pass) {
  return fmt::format("sum and range of {} {}", name_of(pass.type), pass.merges ? "sums and ranges" : "rows");
}

}  // namespace bandwright::internal
