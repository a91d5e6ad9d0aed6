// Small pictures that an option names: a kernel or a point spread function.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "image_work.h"

namespace bandwright::cli {

struct KernelFile {
  std::string name;
  internal::ImageInfo info;
  std::vector<internal::Index> shape;  ///< Height and width, after the depth if there are several planes.
  std::vector<double> values;          ///< In the file's own units, and finite.
};

/// Of a grey picture, a stack along one axis or a .npy array, which `option` names and `noun` describes. A
/// stack is an error without `is_3d`. Notes the file and its warnings in the job.
KernelFile read_kernel(const std::filesystem::path& path, std::string_view option, std::string_view noun,
                       bool is_3d, const ImageArguments& image, ImageJob& job);

}  // namespace bandwright::cli
