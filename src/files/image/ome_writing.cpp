#include <fmt/format.h>

#include <sstream>

#include "files/image/ome_description.h"
#include "files/image/ome_xml.h"

namespace bandwright::internal {
namespace {

constexpr const char* kSchema = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

template <class Value>
void set(pugi::xml_node node, const std::string& key, const Value& value) {
  pugi::xml_attribute attribute = node.attribute(key.c_str());
  if (attribute.empty()) attribute = node.append_attribute(key.c_str());
  attribute.set_value(fmt::format("{}", value).c_str());
}

template <class Value>
void correct(pugi::xml_node node, const char* key, const Value& value) {
  if (!node.attribute(key).empty()) set(node, key, value);
}

std::string type_name(PixelType type) {
  if (is_float(type)) return type == PixelType::f32 ? "float" : "double";
  return fmt::format("{}int{}", is_unsigned(type) ? "u" : "", 8 * bytes_of(type));
}

/// With no UUID and no file's name, the file can be renamed and cannot be taken for its source.
void map_planes_in_order(pugi::xml_node pixels, Index planes) {
  for (const std::string_view name : {"TiffData", "BinData", "MetadataOnly"}) {
    for (const pugi::xml_node node : children_named(pixels, name)) pixels.remove_child(node);
  }
  std::string name = pixels.name();
  name.replace(name.size() - local_name(pixels).size(), std::string::npos, "TiffData");
  const std::vector<pugi::xml_node> channels = children_named(pixels, "Channel");
  const pugi::xml_node data = channels.empty() ? pixels.prepend_child(name.c_str())
                                               : pixels.insert_child_after(name.c_str(), channels.back());
  set(data, "IFD", 0);
  set(data, "PlaneCount", planes);
}

std::string text_of(const pugi::xml_document& document) {
  std::ostringstream text;
  text << R"(<?xml version="1.0" encoding="UTF-8"?>)";
  document.save(text, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
  std::string xml = text.str();
  // pugixml writes a carriage return as it is, which a reader takes for a line feed.
  replace_all(xml, "\r", "&#13;");
  return xml;
}

}  // namespace

std::string updated_ome(std::string_view text, const ImageInfo& info, bool same_levels) {
  pugi::xml_document document;
  load_ome(document, text);
  pugi::xml_node root = document.document_element();
  // Readers know the XML by how it ends.
  while (!root.next_sibling().empty()) document.remove_child(root.next_sibling());
  root.remove_attribute("UUID");
  const pugi::xml_node pixels = child_named(child_named(root, "Image"), "Pixels");
  // PixelType is the older name.
  set(pixels, pixels.attribute("PixelType").empty() ? "Type" : "PixelType", type_name(info.type));
  if (!same_levels || pixels.attribute("SignificantBits").as_int() < 8)
    correct(pixels, "SignificantBits", 8 * bytes_of(info.type));
  correct(pixels, "BigEndian", false);
  map_planes_in_order(pixels, info.planes());
  return text_of(document);
}

std::string new_ome(const ImageInfo& info, const StackAxes& axes, std::optional<double> frame_seconds) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("OME");
  set(root, "xmlns", kSchema);
  set(root, "xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
  set(root, "xsi:schemaLocation", fmt::format("{0} {0}/ome.xsd", kSchema));
  set(root, "Creator", "Bandwright");
  pugi::xml_node image = root.append_child("Image");
  set(image, "ID", "Image:0");
  pugi::xml_node pixels = image.append_child("Pixels");
  set(pixels, "ID", "Pixels:0");

  std::string order = "XY" + std::string(axes.letters.rbegin(), axes.letters.rend());
  for (const char axis : {'Z', 'C', 'T'}) {
    if (!contains(order, {&axis, 1})) order += axis;
    set(pixels, fmt::format("Size{}", axis), axes.length_of(axis) * (axis == 'C' ? info.channels : 1));
  }
  set(pixels, "SizeX", info.width);
  set(pixels, "SizeY", info.height);
  set(pixels, "DimensionOrder", order);
  set(pixels, "Type", type_name(info.type));
  set(pixels, "BigEndian", false);
  set(pixels, "Interleaved", info.channels > 1);
  for (const auto& [axis, step] :
       {std::pair{'X', info.spacing.x}, {'Y', info.spacing.y}, {'Z', info.spacing.z}}) {
    if (!step) continue;
    set(pixels, fmt::format("PhysicalSize{}", axis), fmt::format("{:.12g}", *step));
    set(pixels, fmt::format("PhysicalSize{}Unit", axis), "\u00b5m");
  }
  if (frame_seconds) set(pixels, "TimeIncrement", *frame_seconds);
  for (Index index = 0; index < axes.length_of('C'); ++index) {
    const pugi::xml_node channel = pixels.append_child("Channel");
    set(channel, "ID", fmt::format("Channel:0:{}", index));
    set(channel, "SamplesPerPixel", info.channels);
  }
  map_planes_in_order(pixels, info.planes());
  return text_of(document);
}

}  // namespace bandwright::internal
