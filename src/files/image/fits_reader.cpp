#include <algorithm>
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "files/image/fits_input.h"
#include "files/image/image_faults.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

using Kind = NumberType::Kind;

/// A value is `zero + scale * stored`, or missing where `blank` is stored.
struct Coding {
  NumberType stored;
  double scale = 1;
  double zero = 0;
  std::optional<double> blank;

  /// FITS has unsigned bytes and signed words, and gets the others by a shift of half their range.
  [[nodiscard]] bool flips_sign() const {
    const double shift = stored.bytes == 1 ? -128 : std::exp2(8 * stored.bytes - 1);
    return !stored.is_floating() && scale == 1 && zero == shift && !blank;
  }
  [[nodiscard]] bool needs_arithmetic() const { return !flips_sign() && (scale != 1 || zero != 0 || blank); }
};

Coding coding_of(const InputFile& file, const FitsUnit& unit) {
  const auto number = [&](std::string_view keyword, double fallback) {
    const std::optional<double> value =
        fits_value(unit.cards, keyword) ? fits_number(unit.cards, keyword) : fallback;
    if (!value) fail_damaged(file, fmt::format("its {} is not a number", keyword));
    return *value;
  };
  const Kind kind = unit.bitpix < 0    ? Kind::real
                    : unit.bitpix == 8 ? Kind::unsigned_integer
                                       : Kind::signed_integer;
  Coding coding{{kind, std::abs(unit.bitpix) / 8, true}, number("BSCALE", 1), number("BZERO", 0)};
  if (coding.scale == 0) fail_damaged(file, "its BSCALE is 0");
  if (kind != Kind::real) coding.blank = fits_number(unit.cards, "BLANK");
  if (kind != Kind::real && unit.is_compressed && !coding.blank)
    coding.blank = fits_number(unit.cards, "ZBLANK");
  return coding;
}

void set_type(ImageInfo& info, const Coding& coding) {
  const NumberType stored = coding.stored;
  const bool is_signed = (stored.kind == Kind::signed_integer) != coding.flips_sign();
  if (stored.is_floating() || coding.needs_arithmetic()) {
    info.type = stored.bytes <= (stored.is_floating() ? 4 : 2) ? PixelType::f32 : PixelType::f64;
  } else if (stored.bytes == 8) {
    info.type = PixelType::f64;
    info.wide_integer = is_signed ? WideInteger::s64 : WideInteger::u64;
  } else {
    info.type = integer_type(8 * stored.bytes, is_signed);
  }
}

bool has_pixels(const FitsUnit& unit) { return !unit.lengths.empty() && std::ranges::min(unit.lengths) > 0; }

/// CFITSIO takes 64-bit integers for floats, and ignores a sixth axis within a tile.
void require_decodable_tiles(const InputFile& file, const FitsUnit& unit) {
  const auto refuse = [&](std::string_view what) {
    fail_unreadable(file, fmt::format("tile-compressed FITS {}", what), "save it uncompressed");
  };
  if (unit.bitpix == 64) refuse("of 64-bit integers");
  if (fits_number(unit.cards, "ZTILE6") > 1) refuse("with tiles of 6 axes");
}

class FitsReader final : public ImageReader {
 public:
  explicit FitsReader(InputFile file) : ImageReader(file.name()), file_(std::move(file)), fits_(file_) {
    auto header = std::make_shared<FitsHeader>();
    find_image(*header);
    if (unit_.is_compressed) require_decodable_tiles(file_, unit_);
    coding_ = coding_of(file_, unit_);
    header->cards = lasting_cards(unit_.cards, unit_.is_compressed);
    header->has_checksums = fits_value(unit_.cards, "CHECKSUM") || fits_value(unit_.cards, "DATASUM");

    const std::vector<Index>& lengths = unit_.lengths;
    ImageInfo info{
        .height = lengths.size() > 1 ? lengths[1] : 1, .width = lengths[0], .is_vector = lengths.size() == 1};
    if (!info.is_vector) info.stack.assign(lengths.rbegin(), lengths.rend() - 2);
    set_type(info, coding_);
    read_fits_axes(header->cards, info);
    info.fits_header = std::move(header);
    set_info(std::move(info));
    require_data();
  }

 private:
  /// Leaves CFITSIO at the first unit that has pixels.
  void find_image(FitsHeader& header) {
    int index = 1;
    unit_ = fits_.unit();
    if (!has_pixels(unit_)) header.primary = lasting_cards(unit_.cards, false);
    for (; !has_pixels(unit_); unit_ = fits_.unit()) {
      if (fits_.go_to(++index)) continue;
      if (unit_.data_end < *file_.size())
        fail_damaged(file_, fmt::format("its HDU {} cannot be read", index));
      fail(ErrorCode::invalid_data, "{}: is a FITS file with no image, only headers or tables", name());
    }
    int units = index;
    while (fits_.go_to(units + 1)) ++units;
    if (!fits_.go_to(index)) fail_damaged(file_, fmt::format("its HDU {} cannot be read", index + 1));
    if (units > (header.primary ? 2 : 1)) {
      warn(fmt::format(
          "of its {} HDUs only number {}, the first image, is read; other images and tables are not copied",
          units, index));
    }
  }

  /// Some cameras leave out the padding.
  void require_data() const {
    const Index needed =
        unit_.is_compressed ? unit_.data_end - unit_.data_start : info().samples() * coding_.stored.bytes;
    require_pixels(file_, *file_.size() - unit_.data_start, needed);
  }

  void read_plane(Index plane, std::span<std::byte> to) override {
    const Index first = plane * info().height * info().width;
    const int size = coding_.stored.bytes;
    if (unit_.is_compressed) {
      fits_.decompress(info(), plane, to);
    } else if (!coding_.needs_arithmetic()) {
      // Not through CFITSIO, so that several files can be read at once.
      read_pixels(file_, unit_.data_start + first * size, to);
      swap_byte_order(to, size);
      if (coding_.flips_sign()) flip_sign_bits(to, size);
    } else if (info().type == PixelType::f32) {
      read_scaled(first, samples_in<float>(to));
    } else {
      read_scaled(first, samples_in<double>(to));
    }
    if (const auto wide = info().wide_integer) integers_to_doubles(name(), *wide, to);
  }

  template <class Real>
  void read_scaled(Index first, std::span<Real> values) const {
    constexpr Index kPiece = 1 << 13;
    std::vector<std::byte> bytes;
    std::vector<double> stored;
    for (Index done = 0; done < std::ssize(values); done += kPiece) {
      stored.resize(std::min(kPiece, std::ssize(values) - done));
      bytes.resize(stored.size() * coding_.stored.bytes);
      read_pixels(file_, unit_.data_start + (first + done) * coding_.stored.bytes, bytes);
      convert_numbers(bytes, coding_.stored, 1, stored.data());
      std::ranges::transform(stored, values.begin() + done, [&](double value) {
        return value == coding_.blank ? std::numeric_limits<Real>::quiet_NaN()
                                      : static_cast<Real>(coding_.zero + coding_.scale * value);
      });
    }
  }

  InputFile file_;
  FitsInput fits_;
  FitsUnit unit_;
  Coding coding_;
};

}  // namespace

std::unique_ptr<ImageReader> open_fits(InputFile file) {
  return std::make_unique<FitsReader>(std::move(file));
}

}  // namespace bandwright::internal
