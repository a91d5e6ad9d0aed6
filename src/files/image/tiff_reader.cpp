// Which of a TIFF's directories are planes of the picture.
#include <charconv>

#include "core/fail.h"
#include "files/image/image_faults.h"
#include "files/image/orientation.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"
#include "files/image/tiff_chunks.h"
#include "files/image/tiff_pixels.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

std::string description_of(const TiffInput& tiff) {
  const char* text = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, nullptr);
  return text == nullptr ? "" : text;
}

/// The count of planes that ImageJ's description gives, or 0.
Index imagej_planes(std::string_view description) {
  constexpr std::string_view kKey = "\nimages=";
  const std::size_t key = description.find(kKey);
  Index count = 0;
  if (description.starts_with("ImageJ=") && key != std::string_view::npos) {
    std::from_chars(description.data() + key + kKey.size(), description.data() + description.size(), count);
  }
  return count;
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

/// Calls `visit` at each directory that is a plane.
template <class Visit>
void for_each_page(TiffInput& tiff, const Visit& visit) {
  Index visited = 0;
  tiff.first_directory();
  for (bool more = true; more; more = tiff.next_directory()) {
    if (!is_accessory(tiff)) visit(visited++);
  }
  if (visited > 0) return;
  // A level that was cut out of a pyramid keeps its mark.
  tiff.first_directory();
  visit(0);
}

struct Survey {
  TiffPage first;
  std::string description;  ///< The first page's.
  Index pages = 0;
};

Survey survey_of(TiffInput& tiff) {
  Survey survey;
  for_each_page(tiff, [&](Index index) {
    refuse_hidden_planes(tiff);
    const TiffPage page = describe_page(tiff);
    require_chunks(tiff, page);
    if (index == 0) survey = {page, description_of(tiff)};
    require_alike(tiff.file(), "page", index + 1, survey.first.info, page.info);
    if (page.orientation != survey.first.orientation) {
      fail(ErrorCode::unsupported,
           "{}: is not a stack: page {} is turned another way; save each page by itself", tiff.file().name(),
           index + 1);
    }
    ++survey.pages;
  });
  return survey;
}

/// Past 4 GiB ImageJ writes only the first directory. The other planes follow its pixels.
Image read_imagej_stack(TiffInput& tiff, const Survey& survey, Index planes) {
  const InputFile& file = tiff.file();
  const TiffPage& page = survey.first;
  tiff.first_directory();
  const auto offset = static_cast<Index>(TIFFGetStrileOffset(tiff.get(), 0));
  const Index plane_bytes = page.info.height * row_bytes(page.info);
  const bool is_bare = survey.pages == 1 && page.compression == COMPRESSION_NONE && !page.is_planar &&
                       TIFFIsTiled(tiff.get()) == 0 && page.bits == 8 * page.sample_bytes() &&
                       page.photometric <= PHOTOMETRIC_RGB;
  if (!is_bare) {
    fail_unreadable(
        file, fmt::format("an ImageJ stack with pages for only {} of its {} planes", survey.pages, planes),
        "save it again in ImageJ, without a colour table");
  }
  const auto fail_short = [&](Index bytes) {
    fail_truncated(
        file, fmt::format("it holds {} of the {} planes of its ImageJ stack", bytes / plane_bytes, planes));
  };
  if ((*file.size() - offset) / plane_bytes < planes) fail_short(*file.size() - offset);

  ImageInfo info = page.info;
  info.stack = {planes};
  Image image(std::move(info), file.name());
  if (const Index count = file.read_at(offset, image.bytes()); count < std::ssize(image.bytes()))
    fail_short(count);
  if (TIFFIsByteSwapped(tiff.get()) != 0) swap_byte_order(image.bytes(), page.sample_bytes());
  interpret_samples(tiff, page, image.bytes());
  return image;
}

Image read_pages(TiffInput& tiff, const Survey& survey) {
  ImageInfo info = survey.first.info;
  if (survey.pages > 1) info.stack = {survey.pages};
  Image image(info, tiff.file().name());
  const Index plane_bytes = info.height * row_bytes(info);
  for_each_page(tiff, [&](Index index) {
    const TiffPage page = describe_page(tiff);
    if (index >= survey.pages || page.info.bytes() != survey.first.info.bytes()) {
      fail_damaged(tiff.file(), "it changed while it was read");
    }
    read_page(tiff, page, image.bytes().subspan(index * plane_bytes, plane_bytes));
  });
  return image;
}

std::vector<std::string> warnings_on(const InputFile& file, const Survey& survey) {
  const TiffPage& page = survey.first;
  std::vector<std::string> warnings;
  if (page.has_inner_alpha) {
    warnings.push_back(file.name() + ": its alpha is not its last channel, and is treated like the others");
  }
  if (page.photometric == PHOTOMETRIC_MINISWHITE && !is_unsigned(page.info.type)) {
    warnings.push_back(file.name() +
                       ": shows its lowest value as white; the values are kept, so the result "
                       "will look inverted");
  }
  return warnings;
}

}  // namespace

LoadedImage read_tiff(InputFile& file) {
  file.spool();
  TiffInput tiff(file);
  const Survey survey = survey_of(tiff);
  const Index planes = imagej_planes(survey.description);
  Image image = planes > survey.pages ? read_imagej_stack(tiff, survey, planes) : read_pages(tiff, survey);
  return {turned_upright(std::move(image), survey.first.orientation, file.name()), warnings_on(file, survey)};
}

}  // namespace bandwright::internal
