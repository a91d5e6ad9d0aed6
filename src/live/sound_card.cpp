#include "live/sound_card.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

using Cards = std::vector<const SoundCard*>;

template <class Predicate>
Cards those_that(Cards cards, Predicate predicate) {
  std::erase_if(cards, [&](const SoundCard* card) { return !predicate(*card); });
  return cards;
}

bool contains_in_any_case(std::string_view text, std::string_view part) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return !std::ranges::search(text, part, {}, lower, lower).empty();
}

Cards matching(const Cards& cards, Direction direction, std::string_view name) {
  if (name.empty()) {
    return those_that(cards, [&](const SoundCard& card) { return card.side(direction).is_default; });
  }
  Cards exact =
      those_that(cards, [&](const SoundCard& card) { return card.id() == name || card.name == name; });
  if (!exact.empty()) return exact;
  return those_that(cards, [&](const SoundCard& card) { return contains_in_any_case(card.id(), name); });
}

std::string listed(const Cards& cards) {
  std::string text;
  for (const SoundCard* card : cards) text += fmt::format("{}'{}'", text.empty() ? "" : ", ", card->id());
  return text;
}

}  // namespace

std::string_view name_of(Direction direction) { return direction == Direction::play ? "play" : "record"; }

const SoundCard& find_card(std::span<const SoundCard> cards, Direction direction, std::string_view name) {
  constexpr auto kUnavailable = ErrorCode::device_unavailable;
  const std::string_view verb = name_of(direction);
  Cards able;
  for (const SoundCard& card : cards) {
    if (card.side(direction).channels > 0) able.push_back(&card);
  }
  const std::string word = name.empty() ? std::string(verb) : fmt::format("{}:{}", verb, name);
  if (able.empty()) {
    fail(kUnavailable, "{}: no sound card can {}; connect one, or close the program that is using it", word,
         verb);
  }
  const Cards found = matching(able, direction, name);
  if (found.size() == 1) return *found.front();
  if (!found.empty()) {
    fail(ErrorCode::invalid_argument, "{}: that fits several sound cards; name one of {}", word,
         listed(found));
  }
  if (name.empty())
    fail(kUnavailable, "{}: there is no default sound card; name one of {}", word, listed(able));
  fail(kUnavailable, "{}: no sound card of that name can {}, or it is in use; name one of {}", word, verb,
       listed(able));
}

}  // namespace bandwright::internal
