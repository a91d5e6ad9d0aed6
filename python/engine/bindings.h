// The parts of the module bandwright._engine. _engine.pyi describes them.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace bandwright::python {

void bind_transforms(nanobind::module_& module);
void bind_sound(nanobind::module_& module);
void bind_images(nanobind::module_& module);

}  // namespace bandwright::python
