// One writer for each container. Each takes what `plan_image_output` allows, never seeks, and does not
// commit.
#pragma once

#include "files/image/image.h"
#include "files/output_file.h"

namespace bandwright::internal {

void write_pnm(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples);
void write_pfm(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples);
void write_png(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples);
void write_jpeg(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples, int quality);
void write_tiff(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples);
void write_npy_image(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples);

}  // namespace bandwright::internal
