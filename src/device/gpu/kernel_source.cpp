#include "device/gpu/kernel_source.h"

#include "device/gpu/image_sources.h"
#include "device/gpu/line_layout.h"
#include "device/gpu/source_builder.h"
#include "plan/column_twiddles.h"
#include "plan/launch.h"

namespace bandwright::internal {
namespace {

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
