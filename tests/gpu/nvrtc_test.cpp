// NVRTC needs no GPU, so these show on any machine that CUDA accepts the kernels.
#include <algorithm>
#include <ostream>

#include "device/cuda/cuda_compiler.h"
#include "device/cuda/nvrtc_search.h"
#include "device/gpu/kernel_source.h"
#include "device/gpu/transform_layout.h"
#include "gpu/fixtures.h"

namespace bandwright::internal {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr int kHopper = 90;
constexpr int kFuture = 990;
constexpr GpuResources kHopperResources{.local_bytes = 232448, .lanes = 1024, .has_double = true};
constexpr const char* kElfMagic = "\177ELF";
constexpr const char* kTinyKernel = "extern \"C\" __global__ void tiny(int* out) { int unused; *out = 1; }";

class NvrtcTest : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto reason = why_unavailable([&] { compiler_ = &CudaCompiler::find(kHopper); })) {
      GTEST_SKIP() << *reason;
    }
  }

  const CudaCompiler* compiler_ = nullptr;
};

TEST_F(NvrtcTest, GivesACubinAndTheWarnings) {
  const CudaBinary binary = compiler_->compile(kTinyKernel, "tiny", kHopper);
  EXPECT_THAT(binary.image, StartsWith(kElfMagic));
  EXPECT_THAT(binary.log, HasSubstr("unused"));
}

TEST_F(NvrtcTest, GivesPtxForAFutureGpu) {
  EXPECT_THAT(compiler_->compile(kTinyKernel, "tiny", kFuture).image, HasSubstr(".entry tiny"));
  EXPECT_NE(compiler_->identity(kFuture), compiler_->identity(kHopper));
}

TEST_F(NvrtcTest, ReportsTheFirstError) {
  const std::string text = std::string(kTinyKernel) + "\nconst int a = first_unknown, b = second_unknown;";
  EXPECT_THAT([&] { return compiler_->compile(text, "tiny", kHopper); },
              fails_with(ErrorCode::device_failure, "first_unknown"));
}

TEST(NvrtcSearch, SaysWhatAnOldDriverNeeds) {
  EXPECT_THAT([] { CudaCompiler::find(kHopper, 11); }, fails_with(ErrorCode::device_unavailable, "525"));
}

TEST(NvrtcSearch, TriesTheLoaderThenToolkitsThenPip) {
  const ScratchFolder folder;
  const std::filesystem::path packages = folder.path() / "lib/python3.11/site-packages";
  const std::vector<std::filesystem::path> copies = {folder.path() / "lib64/libnvrtc.so.12",
                                                     packages / "nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
                                                     packages / "nvidia/cu13/lib/libnvrtc.so.13"};
  for (const std::filesystem::path& copy : copies) {
    std::filesystem::create_directories(copy.parent_path());
    write_file(copy, "");
  }
  const ScopedVariable toolkit("CUDA_HOME", folder.path().c_str());
  const ScopedVariable environment("VIRTUAL_ENV", folder.path().c_str());

  const std::vector<std::filesystem::path> twelve = nvrtc_candidates(12);
  ASSERT_THAT(twelve, testing::Contains(copies[1]));
  EXPECT_EQ(twelve[0], "libnvrtc.so.12");
  EXPECT_EQ(twelve[1], copies[0]);
  EXPECT_THAT(nvrtc_candidates(13), testing::Contains(copies[2]));
}

struct NamedPass {
  std::string name;
  Pass pass;
};

void PrintTo(const NamedPass& named, std::ostream* stream) { *stream << named.name; }

/// The spectral ones and the rows at their largest, where registers and shared memory are scarcest.
std::vector<NamedPass> one_pass_of_each_kind() {
  using Load = SpectralPass::Load;
  using Store = SpectralPass::Store;
  using Map = TransformPass::Map;
  using Side = TransformPass::Side;
  const Side column{.lines_adjacent = true};
  const Side twiddled{.storage = Storage::split, .twiddled = true, .lines_adjacent = true};
  const Side chirped{.map = Map::bounded, .weighted = true};
  const Side reals{.storage = Storage::real};
  const Side reordered{.storage = Storage::real, .map = Map::even_then_odd};
  const Side weighted{.storage = Storage::real, .weighted = true};
  std::vector<NamedPass> passes;
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    const int points = precision == Precision::float32 ? 16384 : 8192;
    const auto add = [&](const std::string& kind, const Pass& pass) {
      passes.push_back({kind + std::string(name_of(precision)), pass});
    };
    add("convolve_", SpectralPass{precision, points, Load::samples, Store::samples});
    add("analyse_", SpectralPass{precision, points, Load::samples, Store::spectra});
    add("synthesise_", SpectralPass{precision, points, Load::spectra, Store::samples});
    add("convolve_rows_", SpectralPass{precision, points / 2, Load::samples, Store::samples, 512});
    add("split_", ColumnPass{precision, 512, points, ColumnPass::Action::split});
    add("join_", ColumnPass{precision, 512, points, ColumnPass::Action::join});
    add("rows_", TransformPass{precision, points});
    add("twiddled_columns_", TransformPass{precision, 360, 1000, column, twiddled});
    add("transposed_", TransformPass{precision, 77, 0, {}, column});
    add("filtered_", TransformPass{precision, 320, 0, chirped, chirped, true});
    add("half_spectrum_", TransformPass{precision, 26, 0, {.map = Map::half_spectrum}, reals});
    add("cosine_", TransformPass{precision, 21, 0, reordered, weighted});
    add("inverse_cosine_", TransformPass{precision, 1, 0, weighted, reordered});
    const TandemPass::Link link{{precision, 200, 200, twiddled, column}, 200, 200, {{200, 1, 1, 1}}};
    add("tandem_",
        TandemPass{precision, {{{precision, 200, 0, column}, 200, 1, {{200, 1, 200, 1}}}, link, link}});
    add("mix_", MixPass{precision});
    add("shape_", ShapePass{precision});
    add("decode_integers_", DecodePass{precision, SampleFormat::s24});
    add("decode_floats_", DecodePass{precision, SampleFormat::f64});
    add("encode_integers_", EncodePass{precision, SampleFormat::s24, Clip::soft, Dither::tpdf, true});
    add("encode_floats_", EncodePass{precision, SampleFormat::f32});
  }
  return passes;
}

/// Every step with every extension. The precisions and the other choices take turns, to keep them few.
std::vector<NamedPass> one_image_pass_of_each_kind() {
  using enum PlanePass::Step;
  using enum Extension;
  using enum PixelType;
  using Form = MaskTerm::Form;
  using Use = MaskTerm::Use;
  using Stencil = StencilPass::Kind;
  constexpr Precision kSingle = Precision::float32, kDouble = Precision::float64;
  const MaskKind lowpass{.terms = {{Form::rational, Use::low, 2}}};
  const MaskKind everything{
      .terms = {{Form::rational, Use::stop_from, 3}, {Form::step, Use::stop_to}, {Form::product, Use::high}},
      .stored = true,
      .keeps_mean = true};
  const Finish finish{.adds_mean = true, .magnitude = true, .stretched = true, .metered = true};
  return {
      {"periodic_rows", PlanePass{kSingle, rows_forward, periodic, 16384, 16384, u8}},
      {"cosine_rows", PlanePass{kDouble, rows_forward, cosine, 37, 80, u32}},
      {"padded_rows", PlanePass{kSingle, rows_forward, padded, 90, 90, s16, false}},
      {"periodic_columns", PlanePass{kDouble, columns, periodic, 37, 80, f32, true, everything}},
      {"cosine_columns", PlanePass{kSingle, columns, cosine, 4096, 4096, f32, true, everything}},
      {"padded_columns", PlanePass{kSingle, columns, padded, 90, 90, f32, true, lowpass}},
      {"inverse_periodic_rows", PlanePass{kSingle, rows_inverse, periodic, 37, 80, s32, false}},
      {"inverse_cosine_rows", PlanePass{kSingle, rows_inverse, cosine, 1920, 1920, u8}},
      {"inverse_padded_rows", PlanePass{kDouble, rows_inverse, padded, 90, 90, f64, true, {}, finish}},
      {"ratio_turn",
       PlanePass{kSingle, rows_turn, periodic, 2100, 2100, f32, true, {}, {}, PointRule::ratio}},
      {"update_turn", PlanePass{kDouble, rows_turn, periodic, 90, 90, f64, true, {}, {}, PointRule::update}},
      {"extend_turn",
       PlanePass{kSingle, rows_turn, periodic, 256, 256, f32, true, {}, {}, PointRule::extend}},
      {"fill", PointPass{kSingle, PointRule::fill}},
      {"restore", PointPass{kDouble, PointRule::restore, f32, f64}},
      {"conversion", StencilPass{.precision = kDouble, .input = f64, .output = u32, .finish = finish}},
      {"stencil", StencilPass{kSingle, Stencil::taps, 11, 11, 5, 5, u16, f32}},
      {"sobel_l1", StencilPass{kSingle, Stencil::sobel_l1, 3, 3, 1, 1, u8, u8}},
      {"sobel_l2", StencilPass{kDouble, Stencil::sobel_l2, 3, 3, 1, 1, s8, f64}},
      {"complex_gain", GainPass{kSingle, everything, true}},
      {"real_gain", GainPass{kDouble, everything, false}},
      {"summary", SummaryPass{kSingle, u8}},
      {"merged_summary", SummaryPass{kDouble, f64, true}},
  };
}

class NvrtcKernels : public NvrtcTest, public testing::WithParamInterface<NamedPass> {};

TEST_P(NvrtcKernels, CompileWithoutWarnings) {
  const KernelSource source = specialise(GetParam().pass, kHopperResources);
  const CudaBinary binary = compiler_->compile(source.text, source.entry, kHopper);
  EXPECT_TRUE(binary.image.starts_with(kElfMagic));
  // The driver looks the kernel up by its plain name.
  EXPECT_NE(binary.image.find(".text." + source.entry + '\0'), std::string::npos);
  EXPECT_EQ(binary.log, "");
  EXPECT_LE(source.local_bytes, kHopperResources.local_bytes);
}

class SlowNvrtcKernels : public NvrtcKernels {};

// A loop that is not unrolled puts its arrays in memory, which can make a kernel fifty times as slow.
TEST_P(SlowNvrtcKernels, KeepTheirArraysInRegisters) {
  const KernelSource source = specialise(GetParam().pass, kHopperResources);
  EXPECT_EQ(compiler_->compile(source.text, source.entry, kFuture).image.find("local_depot"),
            std::string::npos);
}

class SlowNvrtcTest : public NvrtcTest {};

// Otherwise it races with the kernel before it, and seldom enough to pass every other test.
TEST_F(SlowNvrtcTest, AKernelThatStartsEarlyWaitsBeforeItTouchesMemory) {
  int checked = 0;
  for (const auto& passes : {one_pass_of_each_kind(), one_image_pass_of_each_kind()}) {
    for (const NamedPass& named : passes) {
      const KernelSource source = specialise(named.pass, kHopperResources);
      if (!source.starts_early) continue;
      const std::string ptx = compiler_->compile(source.text, source.entry, kFuture).image;
      EXPECT_LT(ptx.find("griddepcontrol.wait"), std::min(ptx.find("ld.global"), ptx.find("st.global")))
          << named.name;
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
}

std::vector<NamedPass> every_length_of_convolution() {
  std::vector<NamedPass> passes;
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    const TransformLimits limits = transform_limits(precision, kHopperResources);
    for (int points = limits.smallest; points <= limits.largest; points *= 2)
      passes.push_back(
          {std::string(name_of(precision)) + std::to_string(points), SpectralPass{precision, points}});
  }
  return passes;
}

INSTANTIATE_TEST_SUITE_P(SlowLengths, SlowNvrtcKernels, testing::ValuesIn(every_length_of_convolution()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(SlowKinds, SlowNvrtcKernels, testing::ValuesIn(one_pass_of_each_kind()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(SlowImages, SlowNvrtcKernels, testing::ValuesIn(one_image_pass_of_each_kind()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Hopper, NvrtcKernels, testing::ValuesIn(one_pass_of_each_kind()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(HopperImages, NvrtcKernels, testing::ValuesIn(one_image_pass_of_each_kind()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace bandwright::internal
