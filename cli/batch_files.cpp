#include "batch_files.h"

#include <algorithm>
#include <map>
#include <system_error>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/sound_file.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

fs::path output_for(const fs::path& input, const BatchArguments& batch) {
  fs::path name = input.filename();
  if (batch.extension || !batch.keeps_extension || !is_writable_extension(extension_of(name)))
    name.replace_extension(batch.extension.value_or(".wav"));
  return batch.folder / name;
}

bool is_wanted(const fs::directory_entry& entry) {
  std::error_code dangling;
  if (entry.is_other(dangling)) return false;
  try {
    return seems_to_be_sound(entry.path());
  } catch (const Error&) {
    return false;  // Its name is not that of sound, and it cannot be opened.
  }
}

std::vector<fs::path> sounds_in(const fs::path& folder, BatchListing& listing) {
  std::error_code unlisted;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, unlisted), {});
  std::ranges::sort(entries);
  std::vector<fs::path> sounds;
  for (const fs::directory_entry& entry : entries) {
    // Among the hidden are the "._track.flac" that macOS leaves, which hold no sound.
    std::error_code dangling;
    if (entry.path().filename().string().starts_with('.') || entry.is_directory(dangling)) continue;
    if (is_wanted(entry)) {
      sounds.push_back(entry.path());
    } else {
      listing.skipped.push_back(input_name(entry.path()));
    }
  }
  if (sounds.empty()) {
    const std::string name = input_name(folder);
    listing.failures.push_back(
        {name, unlisted ? fmt::format("{}: cannot be listed: {}", name, unlisted.message())
                        : name + ": holds no sound files; folders in it are not searched, so name those"});
  }
  return sounds;
}

void require_distinct_names(const std::vector<BatchFile>& files) {
  std::map<fs::path, const fs::path*> inputs;
  for (const BatchFile& file : files) {
    const auto [earlier, is_new] = inputs.try_emplace(file.output, &file.input);
    if (is_new) continue;
    fail(kInvalid, "{}: would be the output of both {} and {}; rename one, or do them into separate folders",
         output_name(file.output), input_name(*earlier->second), input_name(file.input));
  }
}

}  // namespace

BatchListing list_batch(const SoundArguments& arguments) {
  std::vector<fs::path> words = {arguments.input, arguments.output};
  words.insert(words.end(), arguments.batch.more_inputs.begin(), arguments.batch.more_inputs.end());
  std::erase(words, fs::path());
  if (words.empty()) fail(kInvalid, "IN is required; give the files or folders for --out-dir");

  BatchListing listing;
  for (const fs::path& word : words) {
    if (word == "-") fail(kInvalid, "standard input has no name to give its output; leave out --out-dir");
    std::error_code missing;  // Opening it will say so.
    for (const fs::path& input :
         fs::is_directory(word, missing) ? sounds_in(word, listing) : std::vector{word})
      listing.files.push_back({input, output_for(input, arguments.batch)});
  }
  require_distinct_names(listing.files);
  return listing;
}

}  // namespace bandwright::cli
