#include "gain_options.h"

#include "core/fail.h"
#include "image_values.h"
#include "values.h"

namespace bandwright::cli {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

OptionGroup gain_options(GainArguments& arguments) {
  using enum Band::Kind;
  using enum MaskShape;
  constexpr int kHighestOrder = 1000;
  const auto take_cutoff = [&](Band::Kind kind) {
    return [&arguments, kind](auto text) { arguments.bands.push_back({kind, {parse_cutoff(text)}}); };
  };
  const auto take_band = [&](Band::Kind kind) {
    return [&arguments, kind](auto text) { arguments.bands.push_back({kind, parse_band(text)}); };
  };
  return {"Filters, whose gains multiply",
          {
              {"--lowpass", "C",
               "Keep what is coarser than C: a period like 8px or 2um, or cycles per pixel like 0.125",
               take_cutoff(lowpass)},
              {"--highpass", "C", "Keep what is finer than C", take_cutoff(highpass)},
              {"--bandpass", "A,B", "Keep what lies between two cutoffs, given in either order",
               take_band(bandpass)},
              {"--bandstop", "A,B", "Remove what lies between them", take_band(bandstop)},
              {"--shape", "S", "Of those four: butterworth (default), gaussian or ideal",
               [&](auto text) {
                 arguments.shape = parse_choice<MaskShape>(
                     text, {{"butterworth", butterworth}, {"gaussian", gaussian}, {"ideal", ideal}});
               }},
              {"--order", "N", "Of a Butterworth filter; default 2. Higher is steeper, and rings more",
               [&](auto text) { arguments.order = parse_integer(text, 1, kHighestOrder); }},
              {"--blur", "SIGMA", "A Gaussian blur of this standard deviation, in pixels, um or nm",
               [&](auto text) { arguments.blur = parse_length(text); }},
              {"--kernel", "FILE", "Convolve with a grey picture or a .npy array, which is not normalised",
               [&](auto text) { arguments.kernel = text; }},
          }};
}

Option z_spacing_option(GainArguments& arguments) {
  return {"--z-spacing", "D",
          "The step between planes for --3d, in pixel widths, um or nm. Default the file's", [&](auto text) {
            arguments.z_spacing = parse_length(text);
            if (arguments.z_spacing->amount == 0) fail(kInvalid, "'{}' is not a spacing above 0", text);
          }};
}

void check_gain_arguments(const GainArguments& arguments, bool is_3d) {
  if (arguments.bands.empty() && (arguments.shape || arguments.order)) {
    fail(kInvalid, "{} is for --lowpass, --highpass, --bandpass and --bandstop; give one, or leave it out",
         arguments.shape ? "--shape" : "--order");
  }
  if (arguments.order && arguments.shape && arguments.shape != MaskShape::butterworth) {
    fail(kInvalid, "--order is for --shape butterworth; leave it out with another shape");
  }
  if (arguments.z_spacing && !is_3d)
    fail(kInvalid, "--z-spacing is for --3d; give that too, or leave it out");
}

}  // namespace bandwright::cli
