#include "files/camilla/context.h"

#include "files/text.h"

namespace bandwright::internal::camilla {

std::string expand_tokens(std::string text, const Context& context) {
  replace_all(text, "$samplerate$", std::to_string(context.rate));
  replace_all(text, "$channels$", std::to_string(context.channels));
  return text;
}

}  // namespace bandwright::internal::camilla
