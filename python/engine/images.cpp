#include <nanobind/stl/array.h>
#include <nanobind/stl/variant.h>

#include "arrays.h"
#include "bindings.h"
#include "image/image_filterer.h"
#include "image/periodic/peaks.h"
#include "image/psf_doubts.h"
#include "placement.h"

namespace bandwright::python {
namespace {

using namespace nb::literals;

/// A Notch's five numbers.
using Hole = std::array<double, 5>;

Notch notch_of(const Hole& hole) { return {hole[0], hole[1], hole[2], hole[3], hole[4]}; }
Hole hole_of(const Notch& notch) { return {notch.fx, notch.fy, notch.radius, notch.reach_x, notch.reach_y}; }

template <class... T>
PixelType type_among(nb::dlpack::dtype dtype) {
  std::optional<PixelType> found;
  ((found = dtype == nb::dtype<T>() ? pixel_type_of<T>() : found), ...);
  if (!found) throw nb::type_error("the engine takes integers of up to 32 bits, floats and doubles");
  return *found;
}

template <class Void, class Array>
Pixels<Void> pixels_of(const Array& array) {
  return {view_of<Void>(array), type_among<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t,
                                           std::uint32_t, std::int32_t, float, double>(array.dtype())};
}

class ImagePlan : public Plan<ImageFilterer> {
 public:
  /// `size` is height, width and depth.
  ImagePlan(const OpenDevice& device, bool on_gpu_arrays, const std::array<std::size_t, 3>& size,
            const ImageOperation& operation, ImageOptions options)
      : Plan(device, on_gpu_arrays, [&](const Placement& placement) {
          options.cuda_stream = placement.stream();
          return ImageFilterer(placement.device(), {size[0], size[1], size[2]}, operation, options);
        }) {}

  void run(const Input& input, const Output& output, CallerStream stream) const {
    const auto from = pixels_of<const void>(input);
    const auto to = pixels_of<void>(output);
    use(stream, [&](ImageFilterer& filterer) { filterer.apply(from, to); });
  }
};

void bind_options(nb::module_& module) {
  nb::enum_<Edge>(module, "Edge")
      .value("reflect", Edge::reflect)
      .value("mirror", Edge::mirror)
      .value("nearest", Edge::nearest)
      .value("wrap", Edge::wrap)
      .value("zero", Edge::zero);
  nb::enum_<Tone>(module, "Tone")
      .value("signed", Tone::as_is)
      .value("mean", Tone::mean)
      .value("magnitude", Tone::magnitude);
  nb::enum_<Missing>(module, "Missing").value("keep", Missing::keep).value("fill", Missing::fill);
  nb::class_<ImageOptions>(module, "ImageOptions")
      .def(
          "__init__",
          [](ImageOptions* self, std::optional<Edge> edge, Tone tone, bool normalize,
             std::optional<double> maximum, Precision precision, std::optional<Missing> missing,
             double z_spacing) {
            new (self) ImageOptions{edge, tone, normalize, maximum, precision, {}, missing, z_spacing};
          },
          "edge"_a.none(), "tone"_a, "normalize"_a, "maximum"_a.none(), "precision"_a, "missing"_a.none(),
          "z_spacing"_a);
}

void bind_gains(nb::module_& module) {
  using Kind = Band::Kind;
  nb::enum_<Kind>(module, "Band")
      .value("lowpass", Kind::lowpass)
      .value("highpass", Kind::highpass)
      .value("bandpass", Kind::bandpass)
      .value("bandstop", Kind::bandstop);
  nb::enum_<MaskShape>(module, "MaskShape")
      .value("butterworth", MaskShape::butterworth)
      .value("gaussian", MaskShape::gaussian)
      .value("ideal", MaskShape::ideal);
  nb::class_<Gains>(module, "Gains")
      .def(nb::init<>())
      .def("times", [](const Gains& first, const Gains& second) { return first * second; })
      .def_static("band", [](Kind kind, double cutoff, double other_cutoff, MaskShape shape,
                             int order) { return band_gains({kind, cutoff, other_cutoff, {shape, order}}); })
      .def_static("blur", blur_gains)
      .def_static("notch", [](const Hole& hole) { return notch_gains(notch_of(hole)); })
      .def_static("kernel",
                  [](const HostDoubles& taps) {
                    HostArray copy = copy_of(taps);
                    return kernel_gains(copy.shape, std::move(copy.values));
                  })
      .def_static("drawn", [](const HostDoubles& gains) {
        if (gains.ndim() != 2)
          fail(ErrorCode::invalid_argument, "a mask needs two axes, not {}", gains.ndim());
        HostArray copy = copy_of(gains);
        return drawn_gains({copy.shape[0], copy.shape[1], std::move(copy.values)});
      });
}

void bind_other_operations(nb::module_& module) {
  using Method = DeconvolutionOptions::Method;
  nb::enum_<Sobel::Norm>(module, "SobelNorm").value("l1", Sobel::Norm::l1).value("l2", Sobel::Norm::l2);
  nb::class_<Sobel>(module, "Sobel").def(nb::init<double, Sobel::Norm>());
  nb::enum_<Method>(module, "Method")
      .value("richardson_lucy", Method::richardson_lucy)
      .value("wiener", Method::wiener);
  nb::class_<Deblur>(module, "Deblur")
      .def("__init__",
           [](Deblur* self, const HostDoubles& psf, Method method, int iterations, double balance) {
             HostArray copy = copy_of(psf);
             new (self)
                 Deblur(deconvolution_of(copy.shape, std::move(copy.values), {method, iterations, balance}));
           });
  module.def("doubts_about", [](const HostDoubles& psf, Method method) {
    const HostArray copy = copy_of(psf);
    return doubts_about("psf", copy.shape, copy.values, method);
  });
}

/// `half` is a real FFT's result, as pairs of doubles.
void add_power(PowerSpectrum& spectrum, const HostDoubles& half, double unit) {
  if (std::cmp_not_equal(half.size(), 2 * spectrum.plain().half().size()))
    fail(ErrorCode::invalid_argument, "the spectrum is of another size");
  spectrum.add(std::span(half.data(), half.size()), unit);
}

void bind_peaks(nb::module_& module) {
  const auto without_gil = nb::call_guard<WithoutGil>();
  nb::class_<PowerSpectrum>(module, "PowerSpectrum")
      .def(nb::init<Index, Index>())
      .def("add", add_power, without_gil)
      .def(
          "find",
          [](const PowerSpectrum& spectrum) {
            std::vector<Hole> holes;
            for (const Peak& peak : find_peaks(spectrum)) holes.push_back(hole_of(peak.notch));
            return holes;
          },
          without_gil)
      .def(
          "fit",
          [](const PowerSpectrum& spectrum, const Hole& hole) {
            check_notch(notch_of(hole));
            std::vector<Hole> holes;
            for (const Notch& notch : fit_to_peak(spectrum, notch_of(hole))) holes.push_back(hole_of(notch));
            return holes;
          },
          without_gil);
}

}  // namespace

void bind_images(nb::module_& module) {
  bind_options(module);
  bind_gains(module);
  bind_other_operations(module);
  bind_peaks(module);
  nb::class_<ImagePlan>(module, "ImagePlan")
      .def(nb::init<const OpenDevice&, bool, const std::array<std::size_t, 3>&, const ImageOperation&,
                    ImageOptions>())
      .def("share", [](const ImagePlan& plan) { return plan.share(); })
      .def("run", &ImagePlan::run, "input"_a.noconvert(), "output"_a.noconvert(), "stream"_a.none());
}

}  // namespace bandwright::python
