#include "device/gpu/kernel_source.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "core/fail.h"
#include "device/gpu/kernel_files.h"
#include "device/gpu/transform_layout.h"
#include "plan/launch.h"

namespace bandwright::internal {
namespace {

/// Constants, then files.
class SourceBuilder {
 public:
  SourceBuilder(std::string entry, Precision precision, int lanes, std::size_t local_bytes)
      : source_{.entry = std::move(entry), .lanes = lanes, .local_bytes = local_bytes} {
    define("DOUBLE_PRECISION", precision == Precision::float64);
    define("LANES", lanes);
  }

  template <class Integer>
  SourceBuilder& define(std::string_view name, Integer value) {
    source_.text += fmt::format("#define {} {:d}\n", name, value);
    return *this;
  }

  SourceBuilder& define(SampleFormat format) {
    return define("SAMPLE_BITS", 8 * bytes_of(format)).define("FLOAT_SAMPLES", is_float(format));
  }

  KernelSource with_files(std::initializer_list<std::string_view> names) {
    append("dialect.h");
    append("arguments.cl");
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
  return SourceBuilder(is_fused(pass) ? "convolve" : half, pass.precision, layout.lanes, layout.local_bytes)
      .define("POINTS", layout.points)
      .define("HELD", layout.held)
      .define("HELD_BITS", exact_log2(layout.held))
      .define("STAGES", layout.stages)
      .define("LAST_BITS", layout.last_bits)
      .define("ROUNDS", layout.rounds)
      .define("KEEP_IN_LOCAL", layout.keep_in_local)
      .define("LOAD_SAMPLES", loads_samples)
      .define("STORE_SAMPLES", pass.store == SpectralPass::Store::samples)
      .with_files({"butterflies.cl", "exchange.cl", "transform.cl", "blocks.cl", "spectral.cl"});
}

KernelSource source_of(const MixPass& pass, const GpuResources& resources) {
  return SourceBuilder("mix_lines", pass.precision, element_wise_lanes(resources), 0)
      .with_files({"walk.cl", "mix.cl"});
}

KernelSource source_of(const DecodePass& pass, const GpuResources& resources) {
  check_double(pass.format == SampleFormat::f64, resources);
  return SourceBuilder("decode", pass.precision, element_wise_lanes(resources), 0)
      .define(pass.format)
      .with_files({"walk.cl", "samples.cl", "decode.cl"});
}

KernelSource source_of(const EncodePass& pass, const GpuResources& resources) {
  check_double(pass.format == SampleFormat::f64, resources);
  const int lanes = element_wise_lanes(resources);
  return SourceBuilder("encode", pass.precision, lanes, pass.metered ? lanes * sizeof(Meter) : 0)
      .define(pass.format)
      .define("SOFT_CLIP", pass.clip == Clip::soft)
      .define("DITHER", pass.dither == Dither::tpdf)
      .define("METERED", pass.metered)
      .with_files({"walk.cl", "samples.cl", "encode.cl"});
}

}  // namespace

KernelSource specialise(const Pass& pass, const GpuResources& resources) {
  check_double(precision_of(pass) == Precision::float64, resources);
  return std::visit([&](const auto& kind) { return source_of(kind, resources); }, pass);
}

}  // namespace bandwright::internal
