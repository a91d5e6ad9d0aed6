#include <algorithm>
#include <utility>

#include "compared_file.h"
#include "files/image/image_file.h"
#include "files/memory.h"
#include "files/npy_header.h"
#include "image_result.h"
#include "samples.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Samples in the file's own units, alpha included. One plane is held at a time.
class ComparedImage final : public ComparedFile {
 public:
  explicit ComparedImage(std::unique_ptr<ImageReader> reader) : reader_(std::move(reader)) {}

  [[nodiscard]] std::string_view kind() const override { return "a picture"; }
  [[nodiscard]] std::string description() const override {
    return describe_image(reader_->name(), reader_->info());
  }

  /// As NumPy would have it, so that a picture can be compared with an array.
  [[nodiscard]] std::string shape() const override {
    const ImageInfo& info = reader_->info();
    std::vector<Index> lengths = info.stack;
    lengths.insert(lengths.end(), {info.height, info.width});
    if (info.channels > 1) lengths.push_back(info.channels);
    return shape_text(lengths);
  }

  std::span<Exact> read(std::span<Exact> values, int parts) override {
    const ImageInfo& info = reader_->info();
    const Index plane_samples = info.samples() / info.planes();
    const Index count = std::min(std::ssize(values) / parts, info.samples() - next_);
    if (parts > 1) std::ranges::fill(values, 0);
    for (Index done = 0; done < count;) {
      const Index first = next_ % plane_samples;
      if (first == 0) load_plane(next_ / plane_samples);
      const Index run = std::min(count - done, plane_samples - first);
      with_samples(plane(), info.type, [&](auto samples) {
        for (Index i = 0; i < run; ++i) values[(done + i) * parts] = samples[first + i];
      });
      done += run;
      next_ += run;
    }
    return values.first(count * parts);
  }

 private:
  [[nodiscard]] std::span<std::byte> plane() const {
    return {plane_.get(), static_cast<std::size_t>(reader_->info().plane_bytes())};
  }

  void load_plane(Index index) {
    if (!plane_)
      plane_ = allocate_untouched(static_cast<double>(reader_->info().plane_bytes()), description());
    reader_->read(index, 1, plane());
  }

  std::unique_ptr<ImageReader> reader_;
  std::shared_ptr<std::byte> plane_;
  Index next_ = 0;
};

}  // namespace

std::unique_ptr<ComparedFile> open_compared_image(InputFile file) {
  std::unique_ptr<ImageReader> reader = open_image(std::move(file));
  print_warnings(reader->warnings());
  return std::make_unique<ComparedImage>(std::move(reader));
}

}  // namespace bandwright::cli
