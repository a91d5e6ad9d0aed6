#include <algorithm>
#include <set>

#include "core/fail.h"
#include "files/image/length_units.h"
#include "files/image/ome_description.h"
#include "files/image/ome_xml.h"

namespace bandwright::internal {
namespace {

constexpr Index kNoPage = -1;

class OmeParser {
 public:
  OmeParser(std::string_view text, std::string_view name) : name_(name) {
    if (const auto result = load_ome(document_, text); !result) {
      damaged(fmt::format("is not well formed at byte {} ({})", result.offset, result.description()));
    }
    const pugi::xml_node root = document_.document_element();
    if (!child_named(root, "BinaryOnly").empty()) refuse_set();
    const std::vector<pugi::xml_node> images = children_named(root, "Image");
    if (images.size() > 1) {
      fail(ErrorCode::unsupported,
           "{}: is an OME-TIFF of {} images, which cannot be read; save each by itself, as with `bfconvert "
           "-series 0`",
           name_, images.size());
    }
    pixels_ = child_named(child_named(root, "Image"), "Pixels");
    if (pixels_.empty()) damaged("describes no pixels");
    require_one_file(trim(root.attribute("UUID").value()));
  }

  OmeStack stack(const ImageInfo& page, Index directories) {
    if (count(pixels_, "SizeX") != page.width || count(pixels_, "SizeY") != page.height) {
      damaged(fmt::format("gives a size of {}x{}, but its first page is {}x{}", count(pixels_, "SizeX"),
                          count(pixels_, "SizeY"), page.width, page.height));
    }
    read_axes(page.channels, directories);
    OmeStack stack{.spacing = {.x = step("X"), .y = step("Y"), .z = step("Z")}, .pages = pages(directories)};
    for (std::size_t i = 0; i < order_.size(); ++i) stack.axes.add(order_[i], lengths_[i]);
    if (const Index spare = directories - std::ssize(stack.pages); spare > 0) {
      warnings_.push_back(
          fmt::format("its OME-XML has no place for {} of its pages, which are left out", spare));
    }
    if (!document_.find_node([](pugi::xml_node node) { return local_name(node) == "ModuloAlongZ"; })
             .empty()) {
      warnings_.emplace_back("its Z axis holds a second axis too, which --3d would take for depth");
    }
    stack.warnings = warnings_;
    return stack;
  }

 private:
  [[noreturn]] void damaged(std::string_view what) const {
    fail(ErrorCode::invalid_data, "{}: its OME-XML {}; export the picture again", name_, what);
  }

  [[noreturn]] void refuse_set() const {
    fail(ErrorCode::unsupported,
         "{}: is one file of an OME-TIFF set, which cannot be read; join the set into one file, as with "
         "`bfconvert`",
         name_);
  }

  /// Files are told apart by UUID, since they may have been renamed.
  void require_one_file(std::string_view own) const {
    std::set<std::string_view> files;
    if (!own.empty()) files.insert(own);
    for (const pugi::xml_node data : children_named(pixels_, "TiffData")) {
      const std::string_view uuid = content_of(child_named(data, "UUID").text().get());
      if (!uuid.empty()) files.insert(uuid);
    }
    if (files.size() > 1) refuse_set();
  }

  [[nodiscard]] Index count(pugi::xml_node node, const std::string& key,
                            std::optional<Index> fallback = {}) const {
    const pugi::xml_attribute attribute = node.attribute(key.c_str());
    const std::optional<Index> value = attribute.empty() ? fallback : parse_count(attribute.value());
    if (!value) damaged(fmt::format("has no whole number for {}", key));
    return *value;
  }

  std::optional<double> step(const std::string& axis) {
    const std::string key = "PhysicalSize" + axis;
    const pugi::xml_attribute size = pixels_.attribute(key.c_str());
    const std::optional<double> number = parse_decimal(size.value());
    if (!size.empty() && !number)
      warnings_.push_back(fmt::format("its {} is not a number, and is ignored", key));
    return in_micrometres(number, pixels_.attribute((key + "Unit").c_str()).as_string("um"));
  }

  void read_axes(int samples, Index directories) {
    const std::string_view order = trim(pixels_.attribute("DimensionOrder").value());
    if (!order.starts_with("XY") || !std::ranges::is_permutation(order, std::string_view("XYZCT")))
      damaged("has no valid DimensionOrder");
    order_.assign(order.rbegin(), order.rend() - 2);
    double planes = 1;
    for (const char axis : order_) {
      Index length = count(pixels_, fmt::format("Size{}", axis), 1);
      if (length == 0) damaged(fmt::format("gives Size{} as 0", axis));
      // SizeC counts each sample of a pixel.
      if (axis == 'C' && length % samples == 0) length /= samples;
      lengths_.push_back(length);
      planes *= static_cast<double>(length);
    }
    if (planes > static_cast<double>(directories)) {
      damaged(
          fmt::format("describes {:.0f} planes, but the file has pages for only {}", planes, directories));
    }
  }

  [[nodiscard]] Index first_plane(pugi::xml_node data) const {
    Index plane = 0;
    for (std::size_t i = 0; i < order_.size(); ++i) {
      const Index first = count(data, fmt::format("First{}", order_[i]), 0);
      if (first >= lengths_[i]) damaged(fmt::format("has a First{0} past its Size{0}", order_[i]));
      plane = plane * lengths_[i] + first;
    }
    return plane;
  }

  [[nodiscard]] std::vector<Index> pages(Index directories) const {
    std::vector<Index> pages(lengths_[0] * lengths_[1] * lengths_[2], kNoPage);
    std::vector<pugi::xml_node> runs = children_named(pixels_, "TiffData");
    // No element means what an empty one does: all pages in order.
    if (runs.empty()) runs.emplace_back();
    for (const pugi::xml_node run : runs) {
      const Index page = count(run, "IFD", 0), plane = first_plane(run);
      // NumPlanes is the older name.
      const Index usual = count(run, "NumPlanes", run.attribute("IFD").empty() ? directories : 1);
      const Index length = std::min(count(run, "PlaneCount", usual), std::ssize(pages) - plane);
      if (page + length > directories)
        damaged(fmt::format("refers to page {} of {}", page + length, directories));
      for (Index i = 0; i < length; ++i) {
        Index& known = pages[plane + i];
        if (known != kNoPage && known != page + i)
          damaged(fmt::format("gives plane {} two pages", plane + i + 1));
        known = page + i;
      }
    }
    if (const auto gap = std::ranges::find(pages, kNoPage); gap != pages.end()) {
      damaged(fmt::format("gives plane {} no page", gap - pages.begin() + 1));
    }
    return pages;
  }

  std::string_view name_;
  pugi::xml_document document_;
  pugi::xml_node pixels_;
  std::string order_;  ///< Outermost first.
  std::vector<Index> lengths_;
  std::vector<std::string> warnings_;
};

}  // namespace

bool is_ome_description(std::string_view text) {
  if (!content_of(text).starts_with('<')) return false;
  // What comes before a fault is still parsed, so damaged OME-XML does not pass for another kind.
  pugi::xml_document document;
  load_ome(document, text);
  return local_name(document.document_element()) == "OME";
}

OmeStack parse_ome(std::string_view text, std::string_view name, const ImageInfo& page, Index directories) {
  return OmeParser(text, name).stack(page, directories);
}

}  // namespace bandwright::internal
