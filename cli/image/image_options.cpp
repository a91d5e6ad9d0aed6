#include "image_options.h"

#include <fmt/format.h>

#include "image_values.h"
#include "picture_names.h"
#include "values.h"

namespace bandwright::cli {

OptionGroup image_file_options(ImageArguments& arguments) {
  return {"Output",
          {
              {"IN", "", "A PNG, JPEG, TIFF, FITS, PNM, PFM or .npy file, or - for one on stdin",
               [&](auto text) { arguments.input = text; }, Option::Use::optional_positional},
              {"OUT", "",
               "A .png, .jpg, .tif, .fits, .pgm, .ppm, .pnm, .pfm or .npy file, or - for PNM on stdout",
               [&](auto text) { arguments.output = text; }, Option::Use::optional_positional},
              more_inputs_option(arguments.batch),
              out_dir_option(arguments.batch),
              extension_option(arguments.batch, "each input's own", check_picture_extension),
              {"--format", "F", "u8, s8, u16, s16, u32, s32, f32 or f64. Default the input's",
               [&](auto text) { arguments.format = parse_pixel_format(text); }},
              {"--quality", "Q", "For JPEG, from 1 to 100; default 95",
               [&](auto text) { arguments.quality = parse_integer(text, 1, 100); }},
          }};
}

OptionGroup image_running_options(ImageArguments& arguments) {
  return common_options(arguments.common,
                        "single or double. Default single, but double for u32, s32 or f64 input");
}

Option edge_option(ImageOptions& options, std::string_view default_name) {
  return {"--edge", "E",
          fmt::format("What lies beyond the edges, as in scipy.ndimage: reflect, mirror, nearest, wrap or "
                      "zero. Default {}",
                      default_name),
          [&](auto text) { options.edge = parse_edge(text); }};
}

Option normalize_option(ImageOptions& options) {
  return flag_option("--normalize",
                     "Map min(0, lowest) .. highest onto 0 .. the type's maximum, which is 1 for floats",
                     options.normalize);
}

Option nan_option(ImageOptions& options) {
  return {"--nan", "WHAT",
          "Pixels that are NaN or infinite are first filled from their neighbours. Then keep (default) puts "
          "them back in float output, and fill does not",
          [&](auto text) {
            options.missing = parse_choice<Missing>(text, {{"keep", Missing::keep}, {"fill", Missing::fill}});
          }};
}

Option volume_option(bool& is_3d) {
  return flag_option("--3d", "Work on a stack's volumes, along z too. Channels and time points never mix",
                     is_3d);
}

}  // namespace bandwright::cli
