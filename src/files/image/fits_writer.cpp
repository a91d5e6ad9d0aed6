// CFITSIO writes only to a name or to memory. A header and plain samples need neither.
#include <fmt/format.h>

#include "files/image/fits_checksum.h"
#include "files/image/fits_header.h"
#include "files/image/sample_bytes.h"
#include "files/image/writers.h"

namespace bandwright::internal {
namespace {

using Kind = NumberType::Kind;

std::string header_bytes(const FitsCards& cards) {
  std::string bytes;
  for (std::string card : cards) {
    card.resize(kFitsCardBytes, ' ');
    bytes += card;
  }
  bytes += "END";
  bytes.resize(round_up(std::ssize(bytes), kFitsBlockBytes), ' ');
  return bytes;
}

/// `sum` is that of the data.
std::string checked_header_bytes(FitsCards cards, FitsChecksum sum) {
  cards.push_back(fits_card("DATASUM", fmt::format("'{}'", sum.sum())));
  cards.push_back(fits_card("CHECKSUM", "'0000000000000000'"));
  const std::string draft = header_bytes(cards);
  sum.add(std::as_bytes(std::span(draft)));
  cards.back() = fits_card("CHECKSUM", fmt::format("'{}'", sum.complement()));
  return header_bytes(cards);
}

class FitsWriter final : public ImageWriter {
 public:
  FitsWriter(OutputFile& file, const ImageInfo& info)
      : ImageWriter(file, info),
        header_(info.fits_header ? *info.fits_header : FitsHeader()),
        stored_(stored_type(info)),
        flips_sign_(stored_.kind == (stored_.bytes == 1 ? Kind::signed_integer : Kind::unsigned_integer)) {
    // They come before the data, so a pipe gets none.
    header_.has_checksums &= file.can_seek();
  }

 private:
  [[nodiscard]] FitsCards image_cards() const {
    std::vector<Index> lengths = {info().width};
    if (!info().is_vector || info().height != 1) lengths.push_back(info().height);
    if (info().channels > 1) lengths.push_back(info().channels);
    lengths.insert(lengths.end(), info().stack.rbegin(), info().stack.rend());

    FitsCards cards = {header_.primary ? fits_card("XTENSION", "'IMAGE   '") : fits_card("SIMPLE", "T")};
    const auto add = [&](std::string_view keyword, const auto& value) {
      cards.push_back(fits_card(keyword, fmt::to_string(value)));
    };
    add("BITPIX", (stored_.is_floating() ? -8 : 8) * stored_.bytes);
    add("NAXIS", lengths.size());
    for (std::size_t i = 0; i < lengths.size(); ++i) add(fmt::format("NAXIS{}", i + 1), lengths[i]);
    if (header_.primary) {
      add("PCOUNT", 0);
      add("GCOUNT", 1);
    }
    if (flips_sign_) {
      add("BSCALE", 1);
      add("BZERO", stored_.bytes == 1 ? "-128" : fmt::to_string(std::uint64_t{1} << (8 * stored_.bytes - 1)));
    }
    cards.insert(cards.end(), header_.cards.begin(), header_.cards.end());
    return cards;
  }

  void write_header(const FitsCards& cards, const FitsChecksum& data) {
    file().write(header_.has_checksums ? checked_header_bytes(cards, data) : header_bytes(cards));
  }

  void begin() override {
    if (header_.primary) {
      FitsCards cards = {fits_card("SIMPLE", "T"), fits_card("BITPIX", "8"), fits_card("NAXIS", "0"),
                         fits_card("EXTEND", "T")};
      cards.insert(cards.end(), header_.primary->begin(), header_.primary->end());
      write_header(cards, {});
    }
    write_header(image_cards(), sum_);
  }

  void write_planes(std::span<const std::byte> samples) override {
    store_samples(info(), {.is_planar = true, .flips_sign = flips_sign_, .is_big_endian = true}, samples,
                  [&](std::span<const std::byte> piece) {
                    if (header_.has_checksums) sum_.add(piece);
                    file().write(piece);
                  });
  }

  void end() override {
    const auto bytes = static_cast<Index>(info().bytes());
    const std::string padding(round_up(bytes, kFitsBlockBytes) - bytes, '\0');
    file().write(padding);
    if (!header_.has_checksums) return;
    // It adds nothing, but makes the header's bytes begin a word of the sum.
    sum_.add(std::as_bytes(std::span(padding)));
    file().seek(0);
    begin();
  }

  FitsHeader header_;
  NumberType stored_;
  bool flips_sign_;
  FitsChecksum sum_;
};

}  // namespace

std::unique_ptr<ImageWriter> create_fits(OutputFile& file, const ImageInfo& info) {
  return std::make_unique<FitsWriter>(file, info);
}

}  // namespace bandwright::internal
