#include "files/image/tiff_stack.h"

#include <algorithm>

#include "core/fail.h"
#include "files/image/image_faults.h"
#include "files/image/imagej_description.h"
#include "files/image/ome_description.h"
#include "files/image/tiff_chunks.h"
#include "files/image/tifffile_description.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

std::string description_of(const TiffInput& tiff) {
  const char* text = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, nullptr);
  return text == nullptr ? "" : text;
}

/// Whether the current directory is a thumbnail, a level of a pyramid or a mask.
bool is_accessory(const TiffInput& tiff) {
  return (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
}

/// Throws for the files whose one directory would pass for all of their picture.
void refuse_hidden_planes(const TiffInput& tiff) {
  constexpr std::uint32_t kMetaMorphPlanes = 33629;
  std::uint32_t planes = 0;
  std::uint16_t children = 0;
  const void* values = nullptr;
  const auto refuse = [&](std::string_view what) {
    fail_unreadable(tiff.file(), what, "save it as a TIFF with a page for each plane");
  };
  if (TIFFGetField(tiff.get(), kMetaMorphPlanes, &planes, &values) != 0 && planes > 1)
    refuse("a MetaMorph stack");
  if (contains(description_of(tiff), "\"truncated\": true"))
    refuse("a stack that tifffile wrote as one page");
  if (is_accessory(tiff) && TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &children, &values) != 0) {
    refuse("a camera's raw file, or another with its picture behind a thumbnail");
  }
}

struct Directories {
  std::vector<std::uint64_t> offsets;
  std::vector<Index> pages;  ///< Those that are no accessories.
};

Directories list_directories(TiffInput& tiff) {
  Directories all;
  for (bool more = true; more; more = tiff.next_directory()) {
    if (!is_accessory(tiff)) all.pages.push_back(std::ssize(all.offsets));
    all.offsets.push_back(tiff.directory());
  }
  // A level that was cut out of a pyramid keeps its mark.
  if (all.pages.empty()) all.pages.push_back(0);
  return all;
}

void add_pages(TiffInput& tiff, const Directories& all, TiffStack& stack) {
  for (const Index index : all.pages) {
    tiff.go_to(all.offsets[index]);
    refuse_hidden_planes(tiff);
    const TiffPage page = describe_page(tiff, stack.values);
    require_chunks(tiff, page);
    if (stack.directories.empty()) stack.page = page;
    require_alike(tiff.file(), "page", index + 1, stack.page.info, page.info);
    if (page.orientation != stack.page.orientation) {
      fail(ErrorCode::unsupported,
           "{}: is not a stack: page {} is turned another way; save each page by itself", tiff.file().name(),
           index + 1);
    }
    stack.directories.push_back(all.offsets[index]);
  }
  tiff.go_to(stack.directories.front());
  stack.info = stack.page.info;
  add_calibration(tiff, stack.info);
  StackAxes pages;
  pages.add('Q', std::ssize(all.pages));
  set_axes(stack.info, pages);
}

/// The pages from one of tifffile's descriptions up to the next: what one call of its `write` leaves.
struct Series {
  std::string description;
  Index planes = 0;
};

std::vector<Series> list_series(TiffInput& tiff, const TiffStack& stack) {
  std::vector<Series> all;
  for (const std::uint64_t directory : stack.directories) {
    tiff.go_to(directory);
    std::string description = description_of(tiff);
    if (all.empty() || is_tifffile_description(description)) all.push_back({std::move(description)});
    ++all.back().planes;
  }
  tiff.go_to(stack.directories.front());
  return all;
}

/// Series of one shape make a leading axis. Planes that were written one by one stay a plain stack.
void add_series_axes(const std::vector<Series>& all, TiffStack& stack) {
  const auto axes_of = [&](const Series& series, Index planes) {
    ImageInfo info = stack.page.info;
    info.stack = {planes};
    return tifffile_axes(series.description, info, stack.page.is_planar);
  };
  if (std::ranges::all_of(all, [&](const Series& series) { return axes_of(series, 1).has_value(); })) return;
  std::optional<StackAxes> axes = axes_of(all.front(), all.front().planes);
  const auto is_alike = [&](const Series& series) {
    const std::optional<StackAxes> own = axes_of(series, series.planes);
    return own && own->lengths == axes->lengths && own->letters == axes->letters;
  };
  if (!axes || !std::ranges::all_of(all, is_alike)) {
    stack.warnings.push_back(
        all.size() > 1
            ? fmt::format("its {} series are not of one shape, so it is read as one plain stack; "
                          "save each by itself to keep them apart",
                          all.size())
            : "the shape in its description does not fit its pages, so it is read as a plain stack");
    return;
  }
  axes->lengths.insert(axes->lengths.begin(), std::ssize(all));
  axes->letters.insert(axes->letters.begin(), 'Q');
  set_axes(stack.info, *axes);
}

void add_tifffile_meaning(TiffInput& tiff, TiffStack& stack, TiffNotes& notes) {
  if (const auto axes = tifffile_axes(notes.description, stack.info, stack.page.is_planar)) {
    notes.flavour = TiffFlavour::tifffile;
    notes.is_planar = stack.page.is_planar;
    set_axes(stack.info, *axes);
  } else if (stack.info.planes() > 1) {
    add_series_axes(list_series(tiff, stack), stack);
  }
  // Unless it is told otherwise, tifffile stores four planes as RGBA.
  if (stack.page.is_planar && stack.info.has_alpha && !names_samples(notes.description)) {
    stack.warnings.push_back(fmt::format(
        "tifffile stored {} planes as colours and alpha, so the last is not filtered; if they are a stack, "
        "save it with photometric='minisblack'",
        stack.info.channels));
  }
}

void add_warnings(TiffStack& stack) {
  const TiffPage& page = stack.page;
  if (page.has_inner_alpha)
    stack.warnings.emplace_back("its alpha is not its last channel, and is treated like the others");
  if (page.photometric == PHOTOMETRIC_MINISWHITE && !is_unsigned(page.info.type)) {
    stack.warnings.emplace_back(
        "shows its lowest value as white; the values are kept, so the result will look inverted");
  }
}

/// How values that are read as they are stored were meant to be shown.
void add_appearance(const TiffInput& tiff, TiffNotes& notes) {
  notes.zero_is_white =
      tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) == PHOTOMETRIC_MINISWHITE;
  notes.colour_table = colour_table_of(tiff);
}

}  // namespace

TiffStack survey_tiff(TiffInput& tiff) {
  Directories all = list_directories(tiff);
  tiff.go_to(all.offsets[all.pages.front()]);
  TiffNotes notes{.description = description_of(tiff)};
  TiffStack stack;
  if (is_ome_description(notes.description)) {
    notes.flavour = TiffFlavour::ome;
    stack.values = TiffValues::as_stored;
    const OmeStack ome = parse_ome(notes.description, tiff.file().name(),
                                   describe_page(tiff, stack.values).info, std::ssize(all.offsets));
    all.pages = ome.pages;
    add_pages(tiff, all, stack);
    set_axes(stack.info, ome.axes);
    set_spacing(stack.info, ome.spacing);
    stack.warnings = ome.warnings;
    notes.is_planar = stack.page.is_planar;
  } else if (is_imagej_description(notes.description)) {
    notes.flavour = TiffFlavour::imagej;
    stack.values = imagej_values(tiff, notes.description);
    add_pages(tiff, all, stack);
    add_imagej_meaning(tiff, stack, notes);
  } else {
    add_pages(tiff, all, stack);
    if (is_tifffile_description(notes.description)) add_tifffile_meaning(tiff, stack, notes);
  }
  if (stack.page.is_as_stored) add_appearance(tiff, notes);
  if (notes.flavour != TiffFlavour::plain)
    stack.info.tiff_notes = std::make_shared<TiffNotes>(std::move(notes));
  add_warnings(stack);
  return stack;
}

}  // namespace bandwright::internal
