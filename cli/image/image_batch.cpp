#include "image_batch.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "batch_result.h"
#include "core/fail.h"
#include "core/host_memory.h"
#include "core/stopwatch.h"
#include "core/threads.h"
#include "files/file_name.h"
#include "image_steps.h"
#include "in_parallel.h"
#include "json_reports.h"
#include "memory_gate.h"
#include "new_folders.h"
#include "picture_names.h"
#include "picture_sample.h"
#include "progress_bar.h"
#include "terminal.h"
#include "text.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

/// Throws at a fault of the whole batch.
BatchListing list_pictures(const ImageArguments& arguments, const ImageJob& job) {
  if (!job.files_written.empty()) {
    fail(ErrorCode::invalid_argument, "{}: every input of a batch would write it; do that input alone",
         output_name(job.files_written.front()));
  }
  const auto output_for = [&](const fs::path& name) {
    return picture_output_name(name, arguments.batch.extension);
  };
  BatchListing listing = list_batch(arguments.input, arguments.output, arguments.batch,
                                    {"pictures", seems_to_be_picture, output_for});
  require_distinct_files(listing.files, job.files_read, {});
  // Of a mixed folder, --quality is for the JPEGs.
  const auto is_jpeg = [](const BatchFile& file) {
    return container_of(file.output) == ImageContainer::jpeg;
  };
  if (!listing.files.empty() && std::ranges::none_of(listing.files, is_jpeg))
    check_output_type(arguments, listing.files.front().output);
  return listing;
}

/// What the files of a batch share. Each of `at_once` threads takes one from its decoding to its encoding.
class BatchRunner {
 public:
  BatchRunner(const ImageArguments& arguments, const ImageJob& job, DeviceChoice& choice,
              const std::vector<BatchFile>& files)
      : arguments_(arguments),
        job_(job),
        choice_(choice),
        files_(files.size()),
        sample_(files),
        // Files are read and written by the host, whichever device filters them.
        threads_(threads_for(arguments.common.threads)),
        gate_(machine_memory() / 4),
        bar_(!arguments.common.quiet && !arguments.common.explain, counted(files_, "picture")) {}

  [[nodiscard]] int at_once() const { return std::min(threads_, kMostFilesAtOnce); }

  /// With `--explain` it writes nothing, and fills in `explanation`.
  ImageResult run(const BatchFile& file, const Team& team, Explanation& explanation) {
    refuse_pipe(file.input);
    const Stopwatch opening;
    const std::unique_ptr<ImageReader> input = open_image(InputFile(file.input));
    ImageTask task{.arguments = arguments_,
                   .output = file.output,
                   .input_path = file.input,
                   .input = *input,
                   .choice = choice_,
                   .team = team,
                   .plans = plans_,
                   .progress = follower(),
                   .count_alike = [&] { return sample_.count_alike(input->info()); },
                   .measures = {.times_ms = {.read = opening.milliseconds()}}};
    std::optional<MemoryGate::Share> memory;
    admit(task, planning_bytes(input->info()), memory);
    const ImageWork work = plan_work(task, job_.plan);
    if (arguments_.common.explain) {
      // Other files go to the other devices, unless planning left one out.
      if (!choice_.is_auto() && task.team.members == team.members) task.team = choice_.team();
      explanation = explanation_of(task, work);
      return {.warnings = task.warnings};
    }
    admit(task, work.bytes, memory);
    return PendingPictures(task, work).write();
  }

 private:
  /// For a planner that reads the planes, and transforms them one by one.
  static double planning_bytes(const ImageInfo& info) {
    return cut_into_chunks(info).bytes() +
           2.0 * sizeof(double) * static_cast<double>(info.samples()) / static_cast<double>(info.planes());
  }

  /// A file computes on its own thread, unless too few can run at once to keep all threads busy.
  void admit(ImageTask& task, double bytes, std::optional<MemoryGate::Share>& memory) {
    const internal::Device& device = *task.team.devices().front();
    // On a device with less memory than the host, the same bytes are a larger part of the budget.
    bytes *= std::max(
        1.0, static_cast<double>(machine_memory()) / static_cast<double>(device.limits().memory_bytes));
    memory.reset();
    memory.emplace(gate_, bytes);
    const int most = files_at_once(choice_.team(), device, at_once());
    task.queue.single_threaded =
        std::min({gate_.room_for(bytes), static_cast<double>(files_), static_cast<double>(most)}) >= threads_;
  }

  /// For one task's `progress`.
  std::function<void(double)> follower() {
    if (!bar_.is_visible()) return nullptr;
    return [this, told = std::make_shared<double>()](double share) {
      const std::scoped_lock lock(mutex_);
      done_ += share - std::exchange(*told, share);
      bar_.update_share(done_ / static_cast<double>(files_));
    };
  }

  const ImageArguments& arguments_;
  const ImageJob& job_;
  DeviceChoice& choice_;
  std::size_t files_;
  PictureSample sample_;
  int threads_;
  ImagePlans plans_;
  MemoryGate gate_;
  std::mutex mutex_;
  ProgressBar bar_;
  double done_ = 0;  ///< In files.
};

/// `explanation` gets the files that are done, and with `--explain` the plan of the first.
ImageBatchResult run_files(const ImageArguments& arguments, const ImageJob& job, const BatchListing& listing,
                           DeviceChoice& choice, BatchExplanation& explanation) {
  const std::vector<BatchFile>& files = listing.files;
  std::vector<ImageResult> results(files.size());
  std::vector<Explanation> explanations(files.size());
  BatchRunner runner(arguments, job, choice, files);
  const auto errors = try_in_parallel(
      choice.team(), files.size(), runner.at_once(), [&](std::size_t index, const Team& part) {
        ImageResult& result = results[index] = runner.run(files[index], part, explanations[index]);
        result.info.icc_profile = std::vector<std::byte>();  // A large folder's would add up.
      });

  ImageBatchResult batch{.failures = listing.failures, .skipped = listing.skipped, .warnings = job.warnings};
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (const auto& error = errors[index]) {
      batch.failures.push_back(failure_of(files[index].input, *error));
      continue;
    }
    if (explanation.files.empty()) explanation.first = explanations[index];
    explanation.files.push_back(files[index]);
    const ImageResult& result = batch.files.emplace_back(std::move(results[index]));
    add_measures(batch.measures, result.measures);
    batch.warnings.insert(batch.warnings.end(), result.warnings.begin(), result.warnings.end());
  }
  batch.measures.devices = choice.all_shares(batch.measures.devices);
  std::ranges::copy(choice.warnings(), std::back_inserter(batch.warnings));
  return batch;
}

void report(const ImageArguments& arguments, ImageBatchResult& result) {
  const CommonArguments& common = arguments.common;
  for (const ImageResult& file : result.files) {
    if (!common.json && !file.findings.listing.empty())
      print(stdout, harmless(file.input) + ":\n" + file.findings.listing);
  }
  if (!common.quiet && !common.json) print(stderr, to_text(result));
  if (const auto warning = clip_warning(output_name(arguments.batch.folder), result))
    result.warnings.push_back(*warning);
  if (common.json) print(stdout, to_json_line(result));
}

}  // namespace

void run_image_batch(const ImageArguments& arguments, const ImageJob& job) {
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  const BatchListing listing = list_pictures(arguments, job);
  DeviceChoice choice(common.device, {.threads = common.threads});
  if (!job.shares_devices) choice.keep_one();
  NewFolders folders;
  if (!common.explain && !listing.files.empty()) folders.create(arguments.batch.folder);

  BatchExplanation explanation;
  ImageBatchResult result = run_files(arguments, job, listing, choice, explanation);
  result.measures.times_ms.total = whole.milliseconds();
  if (result.files.empty() && result.failures.size() == 1)
    fail(ErrorCode::invalid_data, "{}", result.failures.front().message);
  if (!result.files.empty()) folders.keep();
  if (!common.explain) {
    report(arguments, result);
  } else if (!result.files.empty()) {
    print(stdout, common.json ? to_json_line(explanation) : to_text(explanation));
  }
  print_warnings(result.warnings);
  print_failures(result.failures);
  require_no_failures(result.failures.size(), result.files.size());
}

}  // namespace bandwright::cli
