#include "device/gpu/image_sources.h"

#include <array>

#include "device/gpu/image_grid.h"
#include "device/gpu/line_layout.h"
#include "device/gpu/source_builder.h"

namespace bandwright::internal {
namespace {

void define_pixels(SourceBuilder& source, PixelType input, PixelType output, const Finish& finish,
                   const GpuResources& resources) {
  check_double(input == PixelType::f64 || output == PixelType::f64, resources);
  source.define("INPUT_TYPE", static_cast<int>(input))
      .define("OUTPUT_TYPE", static_cast<int>(output))
      .define("INPUT_BYTES", bytes_of(input))
      .define("OUTPUT_BYTES", bytes_of(output))
      .define("FLOAT_OUTPUT", is_float(output))
      .define("LOWEST_OUTPUT", is_float(output) ? 0 : static_cast<Index>(lowest_of(output)))
      .define("ADDS_MEAN", finish.adds_mean)
      .define("MAGNITUDE", finish.magnitude)
      .define("STRETCHED", finish.stretched)
      .define("METERED", finish.metered);
}

void define_mask(SourceBuilder& source, const MaskKind& mask) {
  std::vector<int> terms;
  for (const MaskTerm& term : mask.terms)
    terms.insert(terms.end(), {static_cast<int>(term.form), static_cast<int>(term.use), term.order});
  terms.push_back(0);  // C has no empty arrays.
  source.define_list("MASK_TERMS", terms)
      .define("TERMS", mask.terms.size())
      .define("STORED_GAINS", mask.stored)
      .define("KEEPS_MEAN", mask.keeps_mean);
}

}  // namespace

KernelSource source_of(const PlanePass& pass, const GpuResources& resources) {
  constexpr std::array kEntries = {"rows_forward", "filter_columns", "rows_inverse", "rows_turn"};
  const TransformLayout layout = lay_out_lines(pass, resources);
  SourceBuilder source(kEntries.at(static_cast<std::size_t>(pass.step)), pass.precision, layout);
  const bool decodes = pass.step == PlanePass::Step::rows_forward;
  const bool encodes = pass.step == PlanePass::Step::rows_inverse;
  const bool is_columns = pass.step == PlanePass::Step::columns;
  const PixelType real = pixels_of(pass.precision);
  define_pixels(source, decodes ? pass.type : real, encodes ? pass.type : real, pass.finish, resources);
  define_mask(source, pass.mask);
  return source.define("LENGTH", pass.length)
      .define("EXTENSION", static_cast<int>(pass.extension))
      .define("CONTIGUOUS", pass.contiguous)
      .define("DECODES", decodes)
      .define("TURNS", pass.step == PlanePass::Step::rows_turn)
      .define("RULE", static_cast<int>(pass.rule))
      .define("GROUPS_AT_ONCE", groups_at_once(layout, resources))
      .define("STRIP", kStripColumns)
      .starting_early()
      .with_twiddles(stage_twiddles(layout), pass.precision)
      .with_files({"pixels.cl", "butterflies.cl", "stages.cl", "exchange.cl", "transform.cl",
                   "plane_lines.cl", is_columns ? "mask.cl" : "rules.cl",
                   is_columns ? "plane_columns.cl" : "plane_rows.cl"});
}

KernelSource source_of(const StencilPass& pass, const GpuResources& resources) {
  constexpr int kResidentGroups = 3;
  SourceBuilder source("stencil", pass.precision, element_wise_lanes(resources), 0, kResidentGroups);
  define_pixels(source, pass.input, pass.output, pass.finish, resources);
  const Patch patch = patch_of(pass);
  return source.define("STENCIL_KIND", static_cast<int>(pass.kind))
      .define("WINDOW_HEIGHT", pass.height)
      .define("WINDOW_WIDTH", pass.width)
      .define("UP", pass.up)
      .define("LEFT", pass.left)
      .define("RUN", patch.width)
      .define("PATCH_ROWS", patch.height)
      .with_files({"pixels.cl", "runs.cl", "stencil.cl"});
}

KernelSource source_of(const GainPass& pass, const GpuResources& resources) {
  SourceBuilder source("apply_gains", pass.precision, element_wise_lanes(resources), 0);
  define_pixels(source, pixels_of(pass.precision), pixels_of(pass.precision), {}, resources);
  define_mask(source, pass.mask);
  return source.define("COMPLEX_BINS", pass.is_complex)
      .with_files({"pixels.cl", "butterflies.cl", "mask.cl", "gain.cl"});
}

KernelSource source_of(const PointPass& pass, const GpuResources& resources) {
  SourceBuilder source("apply_rule", pass.precision, element_wise_lanes(resources), 0);
  define_pixels(source, pass.input, pass.output, {}, resources);
  return source.define("RULE", static_cast<int>(pass.rule))
      .define("PATCH_ROWS", kPointPatch.height)
      .with_files({"pixels.cl", "rules.cl", "point.cl"});
}

KernelSource source_of(const SummaryPass& pass, const GpuResources& resources) {
  const int lanes = element_wise_lanes(resources);
  SourceBuilder source("summarise", pass.precision, lanes,
                       static_cast<std::size_t>(lanes) * SummaryPass::kReals * bytes_of(pass.precision));
  define_pixels(source, pass.type, pixels_of(pass.precision), {}, resources);
  return source.define("MERGES", pass.merges).with_files({"pixels.cl", "summary.cl"});
}

}  // namespace bandwright::internal
