#include "live/sound_card.h"

#include <gmock/gmock.h>

#include <vector>

#include "bandwright/error.h"

namespace bandwright::internal {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<SoundCard> some_cards() {
  return {{.system = "ALSA", .name = "USB Audio (hw:1,0)", .playback = {8}, .capture = {2, true}},
          {.system = "ALSA", .name = "USB Microphone (hw:2,0)", .capture = {1}},
          {.system = "ALSA", .name = "sysdefault", .playback = {2}},
          {.system = "ALSA", .name = "default", .playback = {2, true}},
          {.system = "ALSA", .name = "system", .playback = {2}},
          {.system = "JACK", .name = "system", .playback = {2}}};
}

std::string found(Direction direction, std::string_view name) {
  return find_card(some_cards(), direction, name).id();
}

TEST(SoundCard, IsFoundByAnyPartOfItsNameThatIsUnique) {
  EXPECT_EQ(found(Direction::play, ""), "ALSA:default");
  EXPECT_EQ(found(Direction::record, ""), "ALSA:USB Audio (hw:1,0)");
  EXPECT_EQ(found(Direction::play, "default"), "ALSA:default");
  EXPECT_EQ(found(Direction::play, "usb"), "ALSA:USB Audio (hw:1,0)");
  EXPECT_EQ(found(Direction::record, "hw:2"), "ALSA:USB Microphone (hw:2,0)");
  EXPECT_EQ(found(Direction::play, "JACK:system"), "JACK:system");
  EXPECT_EQ(found(Direction::play, "jack"), "JACK:system");
}

TEST(SoundCard, ThatIsUnknownOrAmbiguousGetsTheChoices) {
  const auto choices =
      ThrowsMessage<Error>(EndsWith("'ALSA:USB Audio (hw:1,0)', 'ALSA:USB Microphone (hw:2,0)'"));
  EXPECT_THAT([] { found(Direction::record, "usb"); }, choices);
  EXPECT_THAT([] { found(Direction::record, "sysdefault"); }, choices);
  EXPECT_THAT([] { found(Direction::play, "system"); },
              ThrowsMessage<Error>(EndsWith("'ALSA:system', 'JACK:system'")));
  EXPECT_THAT([] { find_card({}, Direction::play, ""); },
              ThrowsMessage<Error>(HasSubstr("no sound card can play")));
  EXPECT_THAT([] { find_card({{some_cards().back()}}, Direction::play, ""); },
              ThrowsMessage<Error>(HasSubstr("no default")));
}

}  // namespace
}  // namespace bandwright::internal
