#include <algorithm>
#include <utility>

#include "compared_file.h"
#include "files/image/image_file.h"
#include "files/npy_header.h"
#include "image_result.h"
#include "samples.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Samples in the file's own units, alpha included. The picture is held whole.
class ComparedImage final : public ComparedFile {
 public:
  ComparedImage(std::string name, Image image) : name_(std::move(name)), image_(std::move(image)) {}

  [[nodiscard]] std::string_view kind() const override { return "a picture"; }
  [[nodiscard]] std::string description() const override { return describe_image(name_, image_.info()); }

  /// As NumPy would have it, so that a picture can be compared with an array.
  [[nodiscard]] std::string shape() const override {
    const ImageInfo& info = image_.info();
    std::vector<Index> lengths = info.stack;
    lengths.insert(lengths.end(), {info.height, info.width});
    if (info.channels > 1) lengths.push_back(info.channels);
    return shape_text(lengths);
  }

  std::span<Exact> read(std::span<Exact> values, int parts) override {
    const Index count = std::min(std::ssize(values) / parts, image_.info().samples() - next_);
    if (parts > 1) std::ranges::fill(values, 0);
    with_samples(image_, [&](auto samples) {
      for (Index i = 0; i < count; ++i) values[i * parts] = samples[next_ + i];
    });
    next_ += count;
    return values.first(count * parts);
  }

 private:
  std::string name_;
  Image image_;
  Index next_ = 0;
};

}  // namespace

std::unique_ptr<ComparedFile> open_compared_image(InputFile file) {
  std::string name = file.name();
  auto [image, warnings] = read_image(std::move(file));
  for (const std::string& warning : warnings) print_warning(warning);
  return std::make_unique<ComparedImage>(std::move(name), std::move(image));
}

}  // namespace bandwright::cli
