#include "arrays.h"
#include "bindings.h"
#include "fft/transformer.h"
#include "placement.h"

namespace bandwright::python {
namespace {

using namespace nb::literals;

class FftPlan : public Plan<Transformer> {
 public:
  FftPlan(const OpenDevice& device, bool on_gpu_arrays, const std::vector<std::size_t>& shape,
          const std::vector<int>& axes, FftKind kind, FftNorm norm, Precision precision, bool inverse)
      : Plan(device, on_gpu_arrays,
             [&](const Placement& placement) {
               return Transformer(std::make_shared<PlanCache>(placement.device()),
                                  checked_shape({shape, axes, kind, norm}, precision), placement.stream());
             }),
        precision_(precision),
        inverse_(inverse) {}

  void run(const Input& input, const Output& output, CallerStream stream) const {
    if (precision_of(input) != precision_ || precision_of(output) != precision_)
      throw nb::type_error("the arrays are not of the plan's precision");
    const auto from = view_of<const void>(input);
    const auto to = view_of<const void>(output);
    use(stream, [&](Transformer& transformer) {
      transformer.run(inverse_, array_of(from, is_complex(input)), array_of(to, is_complex(output)));
    });
  }

 private:
  static CallerArray array_of(const View<const void>& view, bool is_complex) {
    return {.data = host_memory(view.data()).handle,
            .storage = is_complex ? Storage::interleaved : Storage::real,
            .on_device = view.location() == Location::device,
            .shape = view.shape(),
            .strides = view.strides()};
  }

  Precision precision_;
  bool inverse_;
};

}  // namespace

void bind_transforms(nb::module_& module) {
  nb::enum_<FftKind>(module, "FftKind")
      .value("complex", FftKind::complex)
      .value("real", FftKind::real)
      .value("dct2", FftKind::dct2)
      .value("dct3", FftKind::dct3);
  nb::enum_<FftNorm>(module, "FftNorm")
      .value("backward", FftNorm::backward)
      .value("ortho", FftNorm::ortho)
      .value("forward", FftNorm::forward);
  nb::class_<FftPlan>(module, "FftPlan")
      .def(nb::init<const OpenDevice&, bool, const std::vector<std::size_t>&, const std::vector<int>&,
                    FftKind, FftNorm, Precision, bool>())
      .def("share", [](const FftPlan& plan) { return plan.share(); })
      .def("run", &FftPlan::run, "input"_a.noconvert(), "output"_a.noconvert(), "stream"_a.none());
  module.def("next_fast_len", next_fast_len);
}

}  // namespace bandwright::python
