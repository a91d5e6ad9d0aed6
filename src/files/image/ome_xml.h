// Finding one's way in OME-XML, whose elements may have any namespace prefix.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "files/text.h"

namespace bandwright::internal {

/// Whatever encoding it declares, since pugixml would pass on the bytes of one that it does not know.
inline pugi::xml_parse_result load_ome(pugi::xml_document& document, std::string_view text) {
  const std::string xml = as_utf8(content_of(text));
  return document.load_buffer(xml.data(), xml.size(),
                              pugi::parse_default | pugi::parse_comments | pugi::parse_ws_pcdata,
                              pugi::encoding_utf8);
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
