#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "core/fail.h"
#include "core/reals.h"
#include "device/gpu/kernel_files.h"
#include "device/gpu/kernel_source.h"
#include "device/gpu/transform_layout.h"

namespace bandwright::internal {

/// Constants, then files.
class SourceBuilder {
 public:
  SourceBuilder(std::string entry, Precision precision, int lanes, std::size_t local_bytes,
                int resident_groups = 1)
      : source_{.entry = std::move(entry), .lanes = lanes, .local_bytes = local_bytes} {
    define("DOUBLE_PRECISION", precision == Precision::float64);
    define("LANES", lanes);
    define("RESIDENT_GROUPS", resident_groups);
  }

  SourceBuilder(std::string entry, Precision precision, const TransformLayout& layout)
      : SourceBuilder(std::move(entry), precision, layout.lanes, layout.local_bytes, layout.resident_groups) {
    source_.tile = layout.tile;
    define(layout);
  }

  SourceBuilder& define(const TransformLayout& layout) {
    for (std::size_t stage = 0; stage < kMostStages; ++stage)
      define(fmt::format("RADIX_{}", stage), stage < layout.radices.size() ? layout.radices[stage] : 1);
    define("POINTS", layout.points);
    define("STAGES", layout.radices.size());
    define("HELD", layout.held);
    define("LINE_LANES", layout.line_lanes);
    define("TILE", layout.tile);
    define("ACROSS_LINES", layout.across_lines);
    define("LAST_ACROSS_LINES", layout.last_across_lines);
    define("NATURAL_ORDER", layout.natural_order);
    define("TWISTED", layout.twisted);
    define("ASCENDS_AGAIN", layout.ascends_again);
    define("ROUNDS", layout.rounds);
    define("ROW_PITCH", layout.row_pitch);
    define("LINE_PITCH", layout.line_pitch);
    return define("EXCHANGE_REALS", layout.tile * layout.line_pitch);
  }

  template <class Integer>
  SourceBuilder& define(std::string_view name, Integer value) {
    return define_list(name, std::vector{static_cast<Index>(value)});
  }

  template <class Integer>
  SourceBuilder& define_list(std::string_view name, const std::vector<Integer>& values) {
    scope_names_.emplace_back(name);
    source_.text += fmt::format("#define {} {}\n", name, fmt::join(values, ", "));
    return *this;
  }

  SourceBuilder& define(SampleFormat format) {
    return define("SAMPLE_BITS", 8 * bytes_of(format)).define("FLOAT_SAMPLES", is_float(format));
  }

  SourceBuilder& define(const std::string& prefix, const TransformPass::Side& side) {
    return define(prefix + "STORAGE", static_cast<int>(side.storage))
        .define(prefix + "MAP", static_cast<int>(side.map))
        .define(prefix + "WEIGHTED", side.weighted)
        .define(prefix + "TWIDDLED", side.twiddled);
  }

  SourceBuilder& with_twiddles(std::span<const std::complex<double>> twiddles, Precision precision) {
    source_.twiddles = to_bytes(twiddles, precision);
    return *this;
  }

  /// For a kernel that begins with `await_earlier_kernels`.
  SourceBuilder& starting_early() {
    source_.starts_early = true;
    return *this;
  }

  /// The first file comes after the dialect.
  SourceBuilder& append(std::initializer_list<std::string_view> names) {
    if (!std::exchange(has_dialect_, true)) append({"dialect.h"});
    for (const std::string_view name : names)
      source_.text += fmt::format("#line 1 \"{}\"\n{}", name, kernel_file(name));
    return *this;
  }

  /// Until `end_scope`, constants are temporary, and files go in a namespace, which only CUDA has.
  SourceBuilder& begin_scope(std::string_view name) {
    scope_names_.clear();
    source_.text += fmt::format("namespace {} {{\n", name);
    return *this;
  }

  SourceBuilder& end_scope() {
    source_.text += fmt::format("#undef {}\n}}\n", fmt::join(scope_names_, "\n#undef "));
    return *this;
  }

  KernelSource with_files(std::initializer_list<std::string_view> names) {
    append(names);
    return std::move(source_);
  }

 private:
  KernelSource source_;
  std::vector<std::string> scope_names_;
  bool has_dialect_ = false;
};

inline int element_wise_lanes(const GpuResources& resources) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(resources.lanes, 256))));
}

inline void check_double(bool needed, const GpuResources& resources) {
  if (needed && !resources.has_double) {
    fail(ErrorCode::unsupported, "this device has no 64-bit floats; use another device, such as cpu");
  }
}

}  // namespace bandwright::internal
