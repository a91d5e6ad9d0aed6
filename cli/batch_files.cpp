#include "batch_files.h"

#include <algorithm>
#include <map>
#include <system_error>

#include "core/fail.h"
#include "distinct_files.h"
#include "files/file_name.h"
#include "terminal.h"
#include "text.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

bool is_wanted(const fs::directory_entry& entry, const BatchKind& kind) {
  std::error_code dangling;
  if (entry.is_other(dangling)) return false;
  try {
    return kind.is_wanted(entry.path());
  } catch (const Error&) {
    return false;  // Its name is not of that kind, and it cannot be opened.
  }
}

std::vector<fs::path> files_in(const fs::path& folder, const BatchKind& kind, BatchListing& listing) {
  std::error_code unlisted;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, unlisted), {});
  std::ranges::sort(entries);
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : entries) {
    // Among the hidden are the "._track.flac" that macOS leaves, which hold only metadata.
    std::error_code dangling;
    if (entry.path().filename().string().starts_with('.') || entry.is_directory(dangling)) continue;
    if (is_wanted(entry, kind)) {
      files.push_back(entry.path());
    } else {
      listing.skipped.push_back(input_name(entry.path()));
    }
  }
  if (files.empty()) {
    const std::string name = input_name(folder);
    const bool has_gzip =
        std::ranges::any_of(entries, [](const fs::path& path) { return extension_of(path) == ".gz"; });
    const char* remedy =
        has_gzip ? "unpack its .gz files with gunzip" : "folders in it are not searched, so name those";
    listing.failures.push_back({name, unlisted
                                          ? fmt::format("{}: cannot be listed: {}", name, unlisted.message())
                                          : fmt::format("{}: holds no {}; {}", name, kind.plural, remedy)});
  }
  return files;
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

BatchListing list_batch(const fs::path& first, const fs::path& second, const BatchArguments& batch,
                        const BatchKind& kind) {
  std::vector<fs::path> words = {first, second};
  words.insert(words.end(), batch.more_inputs.begin(), batch.more_inputs.end());
  std::erase(words, fs::path());
  if (words.empty()) fail(kInvalid, "IN is required; give the files or folders for --out-dir");

  BatchListing listing;
  for (const fs::path& word : words) {
    if (word == "-") fail(kInvalid, "standard input has no name to give its output; leave out --out-dir");
    std::error_code missing;  // Opening it will say so.
    for (const fs::path& input :
         fs::is_directory(word, missing) ? files_in(word, kind, listing) : std::vector{word})
      listing.files.push_back({input, batch.folder / kind.output_name(input.filename())});
  }
  require_distinct_names(listing.files);
  return listing;
}

void require_distinct_files(const std::vector<BatchFile>& files, std::vector<fs::path> inputs,
                            std::vector<fs::path> outputs) {
  for (const BatchFile& file : files) {
    inputs.push_back(file.input);
    outputs.push_back(file.output);
  }
  require_distinct_files(inputs, outputs);
}

void refuse_pipe(const fs::path& input) {
  std::error_code missing;  // Opening it will say so.
  if (fs::is_other(input, missing))
    fail(kInvalid, "{}: is a pipe or a device, which a batch cannot take; save it to a file",
         input_name(input));
}

void refuse_folders(const fs::path& input, const fs::path& output) {
  for (const fs::path& path : {input, output}) {
    std::error_code missing;  // Opening it will say so.
    if (path == "-" || !fs::is_directory(path, missing)) continue;
    fail(kInvalid,
         "{}: is a folder; for a batch, put --out-dir before the outputs' folder, or else name a file",
         path.string());
  }
}

BatchFailure failure_of(const fs::path& input, const std::string& message) {
  const std::string name = input_name(input);
  return {name, message.starts_with(name + ": ") ? message : name + ": " + message};
}

void print_failures(std::span<const BatchFailure> failures) {
  for (const BatchFailure& failure : failures) print_error(failure.message);
}

void require_no_failures(std::size_t failed, std::size_t done) {
  if (failed > 0) fail(ErrorCode::invalid_data, "{} of {} failed", failed, counted(failed + done, "input"));
}

}  // namespace bandwright::cli
