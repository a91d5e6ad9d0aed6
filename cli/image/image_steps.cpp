#include "image_steps.h"

#include "core/fail.h"
#include "core/stopwatch.h"
#include "core/threads.h"
#include "files/file_name.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// A doubt about how the input was read may be the real cause of a refusal.
ImageWork plan_with_doubts(ImageTask& task, const ImagePlanner& plan) {
  try {
    return plan(task);
  } catch (const Error& error) {
    if (task.input.warnings().empty()) throw;
    fail(error.code(), "{} (note that {})", error.what(), task.input.warnings().front());
  }
}

}  // namespace

void check_output_type(const ImageArguments& arguments, const std::filesystem::path& output) {
  if (container_of(output) != ImageContainer::jpeg && arguments.quality) {
    fail(ErrorCode::invalid_argument, "--quality is for JPEG; leave it out with {}", output_name(output));
  }
}

ImageWork plan_work(ImageTask& task, const ImagePlanner& plan) {
  const auto warn = [&](const std::vector<std::string>& more) {
    task.warnings.insert(task.warnings.end(), more.begin(), more.end());
  };
  warn(task.input.warnings());
  ImageWork work = plan_with_doubts(task, plan);
  if (work.output) {
    work.output->quality = task.arguments.quality.value_or(work.output->quality);
    warn(work.output->warnings);
  }
  for (const SidePicture& side : work.side_pictures) warn(side.output.warnings);
  return work;
}

Explanation explanation_of(const ImageTask& task, const ImageWork& work) {
  return {.input = describe_image(task.input.name(), task.input.info()),
          .output = work.output ? describe_image(output_name(task.output), work.output->info) : "none",
          .devices = devices_of(task.team),
          .reason = task.team.reason,
          .precision = work.precision,
          .passes = work.passes};
}

PendingPictures::PendingPictures(ImageTask& task, const ImageWork& work) : task_(task), work_(work) {
  if (work.output) file_.emplace(task.output);
  for (const SidePicture& side : work.side_pictures) side_files_.emplace_back(side.path);
}

std::unique_ptr<ImageWriter> PendingPictures::write_planes() {
  const ImageInfo& info = work_.output->info;
  ImageMeasures& measures = task_.measures;
  measures.peaks.assign(info.channels, 0);
  measures.clipped.assign(info.channels, 0);
  ImageOutput output = *work_.output;
  if (!task_.queue.single_threaded) output.threads = threads_for(task_.arguments.common.threads);
  std::unique_ptr<ImageWriter> writer = create_image(*file_, output);
  work_.run([&](std::span<const std::byte> planes) {
    if (task_.arguments.common.json) raise_peaks(planes, info, work_.metered_channels, measures.peaks);
    const Stopwatch writing;
    writer->write(planes);
    measures.times_ms.write += writing.milliseconds();
  });
  return writer;
}

ImageResult PendingPictures::write() {
  std::vector<std::unique_ptr<ImageWriter>> writers;
  if (file_) writers.push_back(write_planes());
  const Stopwatch finishing;
  auto side_file = side_files_.begin();
  for (const SidePicture& side : work_.side_pictures) {
    const Image picture = side.draw();
    writers.emplace_back(create_image(*side_file++, side.output))->write(picture.bytes());
  }
  for (const auto& writer : writers) writer->commit();
  task_.measures.times_ms.write += finishing.milliseconds();
  return {.input = task_.input.name(),
          .output = file_ ? std::optional(file_->name()) : std::nullopt,
          .info = file_ ? work_.output->info : task_.input.info(),
          .precision = work_.precision,
          .measures = task_.measures,
          .findings = work_.findings,
          .warnings = task_.warnings};
}

}  // namespace bandwright::cli
