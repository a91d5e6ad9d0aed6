#include "device/gpu/padding.h"

#include <algorithm>
#include <array>
#include <limits>

namespace bandwright::internal {
namespace {

constexpr int kBankBytes = 128;

struct Slot {
  int line = 0;
  int row = 0;
  int along = 0;
};

/// Where the first lanes' first points lie in a stage: `slot_of` in kernels/exchange.cl.
std::vector<Slot> first_slots(const TransformLayout& layout, std::size_t stage, int lanes) {
  const bool across = stage + 1 == layout.radices.size() ? layout.last_across_lines : layout.across_lines;
  std::vector<Slot> slots;
  for (int lane = 0; lane < std::min(lanes, layout.lanes); ++lane) {
    Slot slot{.line = across ? lane % layout.tile : lane / layout.line_lanes};
    int rest = across ? lane / layout.tile : lane % layout.line_lanes;
    if (rest >= layout.points / layout.radices[stage]) continue;
    int span = layout.points;
    for (std::size_t earlier = 0; earlier < stage; rest /= layout.radices[earlier++]) {
      span /= layout.radices[earlier];
      const int digit = rest % layout.radices[earlier];
      (earlier == 0 ? slot.row : slot.along) += earlier == 0 ? digit : digit * span;
    }
    slot.along += rest;
    slots.push_back(slot);
  }
  return slots;
}

int turns_needed(const std::vector<Slot>& slots, int row_pitch, int line_pitch, int banks) {
  std::array<int, kBankBytes / 4> users{};
  for (const Slot& slot : slots)
    ++users[(slot.line * line_pitch + slot.row * row_pitch + slot.along) % banks];
  return std::ranges::max(users);
}

}  // namespace

void pad_rows(TransformLayout& layout, Precision precision, std::size_t most_bytes) {
  const int banks = kBankBytes / bytes_of(precision);
  const int rows = layout.radices.front();
  std::vector<std::vector<Slot>> stages(layout.radices.size());
  for (std::size_t stage = 0; stage < stages.size(); ++stage)
    stages[stage] = first_slots(layout, stage, banks);

  int fewest = std::numeric_limits<int>::max();
  for (int padding = 0; padding < banks * banks; ++padding) {
    const int row_pitch = layout.points / rows + padding / banks;
    const int line_pitch = rows * row_pitch + padding % banks;
    const auto bytes = static_cast<std::size_t>(layout.tile) * line_pitch * bytes_of(precision);
    int turns = 0;
    for (const auto& slots : stages) turns += turns_needed(slots, row_pitch, line_pitch, banks);
    if (bytes > most_bytes || turns >= fewest) continue;
    fewest = turns;
    layout.row_pitch = row_pitch;
    layout.line_pitch = line_pitch;
    layout.local_bytes = bytes;
  }
}

}  // namespace bandwright::internal
