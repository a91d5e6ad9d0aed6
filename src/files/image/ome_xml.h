// Finding one's way in OME-XML, whose elements may have any namespace prefix.
#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "files/text.h"

namespace bandwright::internal {

inline pugi::xml_parse_result load_ome(pugi::xml_document& document, std::string_view text) {
  text = content_of(text);
  return document.load_buffer(text.data(), text.size(),
                              pugi::parse_default | pugi::parse_comments | pugi::parse_ws_pcdata);
}

inline std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

inline std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (local_name(child) == name) found.push_back(child);
  }
  return found;
}

/// The first, or an empty node.
inline pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

}  // namespace bandwright::internal
