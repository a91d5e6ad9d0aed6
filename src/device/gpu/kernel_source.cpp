#include "device/gpu/kernel_source.h"

#include "device/gpu/image_sources.h"
#include "device/gpu/line_sources.h"
#include "device/gpu/source_builder.h"
#include "plan/launch.h"

namespace bandwright::internal {
namespace {

KernelSource source_of(const SpectralPass& pass, const GpuResources& resources) {
  const TransformLayout layout = lay_out(pass, resources);
  const bool loads_samples = pass.load == SpectralPass::Load::samples;
  const char* half = loads_samples ? "analyse" : "synthesise";
  return SourceBuilder(is_fused(pass) ? "convolve" : half, pass.precision, layout)
      .define("KEEP_IN_LOCAL", layout.keep_in_local)
      .define("EARLY_POINTS", layout.keep_in_local ? layout.held / 2 : 0)
      .define("GROUPS_AT_ONCE", groups_at_once(layout, resources))
      .define("LOAD_SAMPLES", loads_samples)
      .define("STORE_SAMPLES", pass.store == SpectralPass::Store::samples)
      .define("ROWS", pass.rows)
      .define("BLOCK_POINTS", pass.rows * pass.points)
      .define("IN_PLACE", pass.rows > 1 && loads_samples)
      .with_twiddles(stage_twiddles(layout), pass.precision)
      .with_files({"arguments.cl", "butterflies.cl", "stages.cl", "exchange.cl", "transform.cl", "folded.cl",
                   "block_range.cl", "blocks.cl", "spectral.cl"});
}

KernelSource source_of(const ShapePass& pass, const GpuResources& resources) {
  return SourceBuilder("shape_lines", pass.precision, element_wise_lanes(resources), 0)
      .define("IN_PLACE", true)
      .with_files({"arguments.cl", "walk.cl", "dither.cl", "shape.cl"});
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
      .with_files({"arguments.cl", "walk.cl", "samples.cl", "dither.cl", "encode.cl"});
}

}  // namespace

KernelSource specialise(const Pass& pass, const GpuResources& resources) {
  check_double(precision_of(pass) == Precision::float64, resources);
  return std::visit([&](const auto& kind) { return source_of(kind, resources); }, pass);
}

}  // namespace bandwright::internal
