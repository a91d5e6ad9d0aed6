#include "files/image/fits_input.h"

#include <fitsio.h>

#include <array>
#include <limits>
#include <mutex>
#include <ranges>

#include "core/fail.h"
#include "core/shared_library.h"
#include "files/input_faults.h"

namespace bandwright::internal {
namespace {

struct Cfitsio {
  SharedLibrary library;
  EntryPoint<"ffdkopn", decltype(ffdkopn)> open_disk_file{library};
  EntryPoint<"ffclos", decltype(ffclos)> close{library};
  EntryPoint<"ffmahd", decltype(ffmahd)> move_to_unit{library};
  EntryPoint<"ffghdt", decltype(ffghdt)> unit_type{library};
  EntryPoint<"ffghadll", decltype(ffghadll)> unit_addresses{library};
  EntryPoint<"ffghsp", decltype(ffghsp)> count_cards{library};
  EntryPoint<"ffgrec", decltype(ffgrec)> read_card{library};
  EntryPoint<"ffgiprll", decltype(ffgiprll)> image_parameters{library};
  EntryPoint<"fits_is_compressed_image", decltype(fits_is_compressed_image)> is_compressed{library};
  EntryPoint<"ffgsv", decltype(ffgsv)> read_section{library};
  EntryPoint<"ffgerr", decltype(ffgerr)> describe_status{library};
  /// Whether CFITSIO can be used from several threads depends on how it was built.
  std::mutex turn;
};

Cfitsio& cfitsio(const InputFile& file) {
  static Cfitsio loaded{[&] {
    const std::string name = fmt::format("libcfitsio.so.{}", CFITSIO_SONAME);
    std::optional<SharedLibrary> library = SharedLibrary::open(name);
    if (!library) {
      fail(ErrorCode::unsupported, "{}: is a FITS file, but {} {}; install CFITSIO", file.name(), name,
           SharedLibrary::why_none_opens({name}));
    }
    return std::move(*library);
  }()};
  return loaded;
}

int type_code(const ImageInfo& info) {
  switch (info.type) {
    case PixelType::u8: return TBYTE;
    case PixelType::s8: return TSBYTE;
    case PixelType::u16: return TUSHORT;
    case PixelType::s16: return TSHORT;
    case PixelType::u32: return TUINT;
    case PixelType::s32: return TINT;
    case PixelType::f32: return TFLOAT;
    default: return TDOUBLE;
  }
}

/// Its first and last pixels, counted from 1 along each axis, innermost first.
struct Section {
  std::vector<long> first, last;
};

Section section_of(const ImageInfo& info, Index plane) {
  Section section{{1, 1}, {info.width, info.height}};
  for (const Index length : std::views::reverse(info.stack)) {
    section.first.push_back(plane % length + 1);
    section.last.push_back(section.first.back());
    plane /= length;
  }
  return section;
}

}  // namespace

struct FitsInput::Handle {
  Cfitsio& api;
  fitsfile* fits = nullptr;
};

FitsInput::FitsInput(const InputFile& file)
    : file_(file), handle_(std::make_unique<Handle>(Handle{cfitsio(file)})) {
  if (file.start() != 0) {
    fail(ErrorCode::unsupported, "{}: is FITS from the middle of a file on; pipe it in, or name a file",
         file.name());
  }
  const std::scoped_lock turn(handle_->api.turn);
  int status = 0;
  // CFITSIO never sees the user's name for the file, in which it would find filters and URLs.
  require(handle_->api.open_disk_file(&handle_->fits, file.path_of_descriptor().c_str(), READONLY, &status));
}

FitsInput::~FitsInput() {
  const std::scoped_lock turn(handle_->api.turn);
  int status = 0;
  handle_->api.close(handle_->fits, &status);
}

bool FitsInput::go_to(int unit) {
  const std::scoped_lock turn(handle_->api.turn);
  int status = 0;
  return handle_->api.move_to_unit(handle_->fits, unit, nullptr, &status) == 0;
}

FitsUnit FitsInput::unit() const {
  constexpr int kMostAxes = 99;
  auto& [api, fits] = *handle_;
  const std::scoped_lock turn(api.turn);
  // Once the status is an error, further calls do nothing.
  int status = 0, cards = 0, type = 0, axes = 0;
  FitsUnit unit;
  api.count_cards(fits, &cards, nullptr, &status);
  for (int index = 1; index <= cards; ++index) {
    std::array<char, FLEN_CARD> card{};
    api.read_card(fits, index, card.data(), &status);
    unit.cards.emplace_back(card.data());
  }
  LONGLONG start = 0, end = 0;
  api.unit_addresses(fits, nullptr, &start, &end, &status);
  unit.data_start = start;
  unit.data_end = end;
  api.unit_type(fits, &type, &status);
  if (type == IMAGE_HDU) {
    std::array<LONGLONG, kMostAxes> lengths{};
    api.image_parameters(fits, kMostAxes, &unit.bitpix, &axes, lengths.data(), &status);
    unit.lengths.assign(lengths.begin(), lengths.begin() + std::min(axes, kMostAxes));
    unit.is_compressed = api.is_compressed(fits, &status) != 0;
  }
  require(status);
  return unit;
}

void FitsInput::decompress(const ImageInfo& info, Index plane, std::span<std::byte> to) const {
  float single_blank = std::numeric_limits<float>::quiet_NaN();
  double double_blank = std::numeric_limits<double>::quiet_NaN();
  const int type = type_code(info);
  void* blank = type == TFLOAT    ? &single_blank
                : type == TDOUBLE ? static_cast<void*>(&double_blank)
                                  : nullptr;
  // As a section, since CFITSIO reads a run of compressed pixels only from up to 3 axes.
  Section section = section_of(info, plane);
  std::vector<long> steps(section.first.size(), 1);
  const std::scoped_lock turn(handle_->api.turn);
  int status = 0, any_blank = 0;
  require(handle_->api.read_section(handle_->fits, type, section.first.data(), section.last.data(),
                                    steps.data(), blank, to.data(), &any_blank, &status));
}

void FitsInput::require(int status) const {
  if (status == 0) return;
  if (status == END_OF_FILE || status == READ_ERROR || status == NO_END)
    fail_truncated(file_, "it ends inside a header or a tile");
  std::array<char, FLEN_STATUS> text{};
  handle_->api.describe_status(status, text.data());
  fail_damaged(file_, fmt::format("CFITSIO says \"{}\"", text.data()));
}

}  // namespace bandwright::internal
