// The strips or tiles that a TIFF's page is stored in.
#pragma once

#include <cstddef>
#include <span>

#include "files/image/tiff_page.h"

namespace bandwright::internal {

/// Throws unless each lies within the file, and is long enough for its pixels. Decodes nothing.
void require_chunks(const TiffInput& tiff, const TiffPage& page);

/// Gives the stored values, interleaved, with `page.sample_bytes()` each. Half floats become floats.
void read_chunks(TiffInput& tiff, const TiffPage& page, std::span<std::byte> samples);

}  // namespace bandwright::internal
