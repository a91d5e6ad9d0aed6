#include "bindings.h"
#include "placement.h"
#include "run/registry.h"

namespace bandwright::python {
namespace {

using namespace nb::literals;

PyObject* exception_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::out_of_memory: return PyExc_MemoryError;
    case ErrorCode::device_failure: return PyExc_RuntimeError;
    default: return PyExc_ValueError;
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetString(exception_for(error.code()), error.what());
  }
}

std::vector<DeviceInfo> usable_devices() {
  return claim_drivers() ? list_devices().devices : std::vector{open_device("cpu").device->info()};
}

void bind_devices(nb::module_& module) {
  const auto without_gil = nb::call_guard<WithoutGil>();
  nb::class_<DeviceInfo>(module, "DeviceInfo")
      .def_ro("id", &DeviceInfo::id)
      .def_ro("name", &DeviceInfo::name)
      .def_ro("detail", &DeviceInfo::detail);
  module.def("devices", usable_devices, without_gil);
  module.def("share_of_host", share_of_host);
  nb::class_<OpenDevice>(module, "Device")
      .def(nb::init<const std::string&, int>(), "name"_a, "threads"_a, without_gil);
  nb::enum_<Precision>(module, "Precision")
      .value("single", Precision::float32)
      .value("double", Precision::float64);
}

}  // namespace
}  // namespace bandwright::python

// NOLINTNEXTLINE: the macro's own names and arguments.
NB_MODULE(_engine, module) {
  using namespace bandwright::python;
  // Cached plans are meant to last until the process ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = BANDWRIGHT_VERSION;
  bind_devices(module);
  bind_transforms(module);
  bind_sound(module);
  bind_images(module);
}
