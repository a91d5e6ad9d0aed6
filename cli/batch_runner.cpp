#include "batch_runner.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/stopwatch.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "in_parallel.h"
#include "normalizing.h"
#include "progress_bar.h"
#include "run/chunk_worker.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// The items' programs. Those that would be the same are one.
class Programs {
 public:
  Programs(const std::vector<BatchItem>& items, Device& device, double gain) {
    for (const BatchItem& item : items) {
      if (programs_.contains(key_of(item))) continue;
      SoundPlan plan = item.plan;
      plan.fed.frames.reset();  // It serves files of any length.
      plan.encoding.gain = gain;
      programs_.try_emplace(key_of(item), device, schedule_of(*item.job, plan, device));
    }
  }

  [[nodiscard]] const Program& of(const BatchItem& item) const { return programs_.at(key_of(item)); }

  /// How many streams fit in a quarter of the device's memory, at three chunks each.
  [[nodiscard]] Index most_streams(const Limits& limits) const {
    std::size_t largest = 1;
    for (const auto& [key, program] : programs_)
      largest = std::max(largest, ChunkWorker::footprint(program.schedule()));
    return std::max<Index>(1, limits.memory_bytes / 4 / (3 * static_cast<Index>(largest)));
  }

 private:
  using Key = std::tuple<const SoundJob*, SampleFormat, SampleFormat>;

  static Key key_of(const BatchItem& item) {
    return {item.job.get(), item.plan.fed.format, item.plan.output.format};
  }

  std::map<Key, Program> programs_;
};

/// One bar for all files, in milliseconds of sound, since their rates may differ.
class SharedProgress {
 public:
  SharedProgress(const std::vector<BatchItem>& items, const BatchPass& pass)
      : bar_(pass.shows_progress, pass.aim == BatchPass::Aim::write ? "Filtering" : "Measuring", kRate,
             total_of(items)) {}

  /// For one stream's `progress`.
  std::function<void(Index)> follower(int rate) {
    return [this, rate, told = Index{0}](Index frames) mutable {
      const Index now = frames * kRate / rate;
      const std::scoped_lock lock(mutex_);
      done_ += now - std::exchange(told, now);
      bar_.update(done_);
    };
  }

 private:
  static constexpr int kRate = 1000;

  static std::optional<Index> total_of(const std::vector<BatchItem>& items) {
    Index total = 0;
    for (const BatchItem& item : items) {
      const StreamShape& output = item.plan.output;
      if (!output.frames) return std::nullopt;
      total += *output.frames * kRate / output.rate;
    }
    return total;
  }

  std::mutex mutex_;
  ProgressBar bar_;
  Index done_ = 0;
};

/// A track of an album comes with the sound around it that its output depends on, so no track waits for
/// another. `options` then leave that out again.
std::unique_ptr<Source> open_item(const BatchPlan& batch, const BatchItem& item, const Program& program,
                                  StreamOptions& options) {
  const SoundPlan& plan = item.plan;
  if (!batch.album) return feed(plan, reopen_sound(item.input, plan.input.shape()));
  Excerpt excerpt =
      batch.album->excerpt(item.track, {.before = program.schedule().history, .after = options.skip},
                           plan.fed.rate, plan.precision);
  options.skip += excerpt.margins.before;
  options.extra = -excerpt.margins.before - excerpt.margins.after;
  return std::move(excerpt.source);
}

SoundResult run_item(const BatchPlan& batch, const BatchItem& item, const Program& program,
                     BatchPass::Aim aim, StreamOptions options) {
  const SoundPlan& plan = item.plan;
  const std::unique_ptr<Source> source = open_item(batch, item, program, options);
  const std::unique_ptr<Sink> sink = aim == BatchPass::Aim::write
                                         ? create_sound(plan.output_path, plan.output, read_tags(item.input))
                                         : std::make_unique<DiscardingSink>();
  SoundResult result{.name = output_name(plan.output_path),
                     .shape = plan.output,
                     .precision = plan.precision,
                     .report = stream(program, *source, *sink, options)};
  result.shape.frames = result.report.frames_written;
  sink->finish();
  return result;
}

}  // namespace

PassResult run_batch_pass(BatchPlan& batch, Device& device, const BatchPass& pass) {
  const Stopwatch stopwatch;
  const Programs programs(batch.items, device, pass.gain);
  PassResult outcome{.compile_ms = stopwatch.milliseconds()};
  const Index most = std::min<Index>(kMostFilesAtOnce, programs.most_streams(device.limits()));
  const auto at_once =
      static_cast<int>(std::clamp<Index>(std::ssize(batch.items), 1, std::min<Index>(pass.threads, most)));

  std::vector<SoundResult> results(batch.items.size());
  SharedProgress progress(batch.items, pass);
  const auto errors = try_in_parallel(results.size(), at_once, [&](std::size_t index) {
    const BatchItem& item = batch.items[index];
    StreamOptions options = item.plan.frames;
    options.threads = pass.threads / at_once;
    options.progress = progress.follower(item.plan.output.rate);
    results[index] = run_item(batch, item, programs.of(item), pass.aim, std::move(options));
  });

  std::vector<BatchItem> items = std::exchange(batch.items, {});
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (const auto& error = errors[index]) {
      batch.failures.push_back(failure_of(items[index].input, *error));
    } else {
      batch.items.push_back(std::move(items[index]));
      outcome.files.push_back(std::move(results[index]));
    }
  }
  return outcome;
}

}  // namespace bandwright::cli
