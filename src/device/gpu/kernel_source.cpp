#include "device/gpu/kernel_source.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "core/fail.h"
#include "core/reals.h"
#include "device/gpu/kernel_files.h"
#include "device/gpu/line_layout.h"
#include "device/gpu/transform_layout.h"
#include "plan/column_twiddles.h"
#include "plan/launch.h"

namespace bandwright::internal {
namespace {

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
    source_.text += fmt::format("#define RADICES {}\n", fmt::join(layout.radices, ", "));
    define("POINTS", layout.points);
    define("STAGES", layout.radices.size());
    define("HELD", layout.held);
    define("LINE_LANES", layout.line_lanes);
    define("TILE", layout.tile);
    define("ACROSS_LINES", layout.across_lines);
    define("LAST_ACROSS_LINES", layout.last_across_lines);
    define("NATURAL_ORDER", !layout.folded);
    define("TWISTED", layout.folded);
    define("ROUNDS", layout.rounds);
    define("ROW_PITCH", layout.row_pitch);
    define("LINE_PITCH", layout.line_pitch);
    define("EXCHANGE_REALS", layout.tile * layout.line_pitch);
  }

  template <class Integer>
  SourceBuilder& define(std::string_view name, Integer value) {
    source_.text += fmt::format("#define {} {:d}\n", name, value);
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

  KernelSource with_files(std::initializer_list<std::string_view> names) {
    append("dialect.h");
    for (const std::string_view name : names) append(name);
    return std::move(source_);
  }

 private:
  void append(std::string_view name) {
    source_.text += fmt::format("#line 1 \"{}\"\n{}", name, kernel_file(name));
  }

  KernelSource source_;
};

int element_wise_lanes(const GpuResources& resources) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(resources.lanes, 256))));
}

void check_double(bool needed, const GpuResources& resources) {
  if (needed && !resources.has_double) {
    fail(ErrorCode::unsupported, "this device has no 64-bit floats; use another device, such as cpu");
  }
}

KernelSource source_of(const SpectralPass& pass, const GpuResources& resources) {
  const TransformLayout layout = lay_out(pass, resources);
  const bool loads_samples = pass.load == SpectralPass::Load::samples;
  const char* half = loads_samples ? "analyse" : "synthesise";
  return SourceBuilder(is_fused(pass) ? "convolve" : half, pass.precision, layout)
      .define("KEEP_IN_LOCAL", layout.keep_in_local)
      .define("LOAD_SAMPLES", loads_samples)
      .define("STORE_SAMPLES", pass.store == SpectralPass::Store::samples)
      .with_twiddles(stage_twiddles(layout), pass.precision)
      .with_files({"arguments.cl", "butterflies.cl", "stages.cl", "exchange.cl", "transform.cl", "blocks.cl",
                   "spectral.cl"});
}

KernelSource source_of(const TransformPass& pass, const GpuResources& resources) {
  const TransformLayout layout = lay_out_lines(pass, resources);
  const ColumnTwiddles columns = make_column_twiddles(pass.points, pass.columns, kWarpLanes);
  std::vector<std::complex<double>> twiddles = stage_twiddles(layout);
  const std::size_t fine = twiddles.size();
  twiddles.insert(twiddles.end(), columns.fine.begin(), columns.fine.end());
  const std::size_t coarse = columns.coarse.empty() ? 0 : twiddles.size();
  twiddles.insert(twiddles.end(), columns.coarse.begin(), columns.coarse.end());
  return SourceBuilder("transform_lines", pass.precision, layout)
      .define("LOAD_", pass.load)
      .define("STORE_", pass.store)
      .define("FILTERED", pass.filtered)
      .define("FINE_COLUMNS", columns.fine_columns)
      .define("FINE_TWIDDLES", fine)
      .define("COARSE_TWIDDLES", coarse)
      .with_twiddles(twiddles, pass.precision)
      .with_files({"butterflies.cl", "stages.cl", "exchange.cl", "transform.cl", "lines.cl"});
}

KernelSource source_of(const MixPass& pass, const GpuResources& resources) {
  return SourceBuilder("mix_lines", pass.precision, element_wise_lanes(resources), 0)
      .with_files({"arguments.cl", "walk.cl", "mix.cl"});
}

KernelSource source_of(const DecodePass& pass, const GpuResources& resources) {
  check_double(pass.format == SampleFormat::f64, resources);
  return SourceBuilder("decode", pass.precision, element_wise_lanes(resources), 0)
      .define(pass.format)
      .with_files({"arguments.cl", "walk.cl", "samples.cl", "decode.cl"});
}

KernelSource source_of(const EncodePass& pass, const GpuResources& resources) {
  check_double(pass.format == SampleFormat::f64, resources);
  const int lanes = element_wise_lanes(resources);
  return SourceBuilder("encode", pass.precision, lanes, pass.metered ? lanes * sizeof(Meter) : 0)
      .define(pass.format)
      .define("SOFT_CLIP", pass.clip == Clip::soft)
      .define("DITHER", pass.dither == Dither::tpdf)
      .define("METERED", pass.metered)
      .with_files({"arguments.cl", "walk.cl", "samples.cl", "encode.cl"});
}

}  // namespace

KernelSource specialise(const Pass& pass, const GpuResources& resources) {
  check_double(precision_of(pass) == Precision::float64, resources);
  return std::visit([&](const auto& kind) { return source_of(kind, resources); }, pass);
}

}  // namespace bandwright::internal
