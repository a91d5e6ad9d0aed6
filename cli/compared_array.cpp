#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "array_result.h"
#include "compared_file.h"
#include "core/host_memory.h"
#include "files/npy_file.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Streams an array in C order. One in Fortran order is held whole, as it is stored.
class ComparedArray final : public ComparedFile {
 public:
  explicit ComparedArray(InputFile file)
      : reader_(std::move(file)),
        remaining_(header().elements()),
        strides_(header().strides()),
        indices_(strides_.size()) {
    if (header().fortran_order) require_host_memory(reader_.name(), static_cast<double>(header().bytes()));
  }

  [[nodiscard]] std::string_view kind() const override { return "an array"; }
  [[nodiscard]] std::string shape() const override { return shape_text(header().shape); }
  [[nodiscard]] std::string description() const override { return describe_array(reader_.name(), header()); }
  [[nodiscard]] bool is_complex() const override { return header().type.is_complex(); }

  std::span<Exact> read(std::span<Exact> values, int parts) override {
    const Index count = std::min(std::ssize(values) / parts, remaining_);
    remaining_ -= count;
    values = values.first(count * parts);
    if (header().fortran_order) {
      convert_numbers(gather(count), header().type, parts, values.data());
    } else {
      reader_.read(values, parts);
    }
    return values;
  }

 private:
  [[nodiscard]] const NpyHeader& header() const { return reader_.header(); }

  std::span<const std::byte> gather(Index count) {
    if (!whole_) {
      whole_ = std::make_unique_for_overwrite<std::byte[]>(header().bytes());
      reader_.read_bytes({whole_.get(), static_cast<std::size_t>(header().bytes())});
    }
    const Index bytes = header().type.bytes;
    gathered_.resize(count * bytes);
    for (Index i = 0; i < count; ++i) {
      std::memcpy(&gathered_[i * bytes], &whole_[offset_ * bytes], bytes);
      advance();
    }
    return gathered_;
  }

  void advance() {
    for (std::size_t axis = indices_.size(); axis-- > 0;) {
      offset_ += strides_[axis];
      if (++indices_[axis] < header().shape[axis]) return;
      offset_ -= std::exchange(indices_[axis], 0) * strides_[axis];
    }
  }

  NpyReader reader_;
  Index remaining_;
  std::vector<Index> strides_;
  std::vector<Index> indices_;  // Of the next element, which lies at `offset_`.
  Index offset_ = 0;
  std::unique_ptr<std::byte[]> whole_;
  std::vector<std::byte> gathered_;
};

}  // namespace

std::unique_ptr<ComparedFile> open_compared_array(InputFile file) {
  return std::make_unique<ComparedArray>(std::move(file));
}

}  // namespace bandwright::cli
