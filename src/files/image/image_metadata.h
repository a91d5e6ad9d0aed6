// What becomes of a picture's calibration, colours and headers in each container.
#pragma once

#include <string_view>

#include "files/image/image_file.h"
#include "files/image/tiff_notes.h"

namespace bandwright::internal {

/// Gives `output.info` the headers that its container will have, takes from it what that cannot keep, and
/// warns of what matters. `container` is a name for messages.
void plan_metadata(ImageOutput& output, std::string_view container, const MetadataRequest& request);

}  // namespace bandwright::internal
