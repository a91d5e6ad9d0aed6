#include "files/image/tifffile_description.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "files/text.h"

namespace bandwright::internal {
namespace {

using Json = nlohmann::json;

Json parsed(std::string_view text) {
  // Python writes numbers that JSON lacks.
  std::string strict(text);
  for (const std::string_view word : {"NaN", "Infinity"}) replace_all(strict, word, "0");
  return Json::parse(strict, nullptr, /*allow_exceptions=*/false);
}

}  // namespace

std::optional<StackAxes> tifffile_axes(std::string_view text, const ImageInfo& info, bool is_planar) {
  const Json json = parsed(text);
  const auto shape = json.find("shape"), names = json.find("axes");
  if (shape == json.end() || !shape->is_array()) return std::nullopt;
  std::string letters = names != json.end() && names->is_string() ? names->get<std::string>() : "";
  if (letters.size() != shape->size()) letters.assign(shape->size(), 'Q');

  StackAxes axes;
  std::vector<Index> in_page;
  Index rest = info.planes();
  for (std::size_t i = 0; i < shape->size(); ++i) {
    const Index length = (*shape)[i].is_number_integer() ? (*shape)[i].get<Index>() : 0;
    if (length < 1 || (rest > 1 && rest % length != 0)) return std::nullopt;
    if (rest > 1) {
      const bool is_named = contains("TZC", {&letters[i], 1}) && std::ranges::count(letters, letters[i]) == 1;
      axes.add(is_named ? letters[i] : 'Q', length);
      rest /= length;
    } else if (length > 1) {
      in_page.push_back(length);
    }
  }
  std::vector<Index> page = {info.height, info.width};
  page.insert(is_planar ? page.begin() : page.end(), info.channels);
  std::erase(page, 1);
  if (rest > 1 || in_page != page) return std::nullopt;
  return axes;
}

bool is_tifffile_description(std::string_view text) { return parsed(text).contains("shape"); }

bool names_samples(std::string_view text) {
  const Json json = parsed(text);
  const auto names = json.find("axes");
  return names != json.end() && names->is_string() && contains(names->get<std::string>(), "S");
}

bool has_own_keys(std::string_view text) {
  const Json json = parsed(text);
  return json.size() > json.count("shape") + json.count("axes");
}

std::string new_tifffile_description(const ImageInfo& info) {
  const std::string samples = info.channels > 1 ? fmt::format(", {}", info.channels) : "";
  std::string lengths;
  for (const Index length : info.stack) lengths += fmt::format("{}, ", length);
  return fmt::format(R"({{"shape": [{}{}, {}{}], "axes": "{}YX{}"}})", lengths, info.height, info.width,
                     samples, info.axes, samples.empty() ? "" : "S");
}

}  // namespace bandwright::internal
