#include "image/image_program.h"

#include <algorithm>
#include <utility>

#include "core/reals.h"

namespace bandwright::internal {
namespace {

constexpr Index kSummary = SummaryPass::kReals;

template <class Real>
std::vector<double> download_reals(Queue& queue, Memory memory, Index count) {
  std::vector<Real> reals(count);
  queue.download(memory, std::as_writable_bytes(std::span(reals)));
  queue.wait();
  return {reals.begin(), reals.end()};
}

}  // namespace

LevelRange& LevelRange::operator+=(const LevelRange& other) {
  return *this = {std::min(lowest, other.lowest), std::max(highest, other.highest),
                  input_sum + other.input_sum, pixels + other.pixels};
}

/// One run of the program.
class ImageProgram::Call {
 public:
  Call(const ImageProgram& program, Queue& queue, Memory input, Memory output, Memory scratch,
       const ImageRun& options)
      : program_(program),
        schedule_(program.schedule_),
        queue_(queue),
        input_(input),
        output_(output),
        scratch_(scratch),
        options_(options) {}

  void run_round(std::size_t round) {
    first_plane_ = 0;
    if (schedule_.rounds[round].kind != ImageRound::Kind::chunks) {
      run_chunk(round, {.lines = 1});
      return;
    }
    const Batch& batch = schedule_.batch;
    for_each_chunk(batch.loops, {}, [&](BatchPlace place) {
      if (!batch.is_chunked) place.lines = batch.inner.empty() ? 1 : batch.inner.front().count;
      run_chunk(round, place);
    });
  }

  LevelRange read_range() {
    const std::vector<double> summaries = read_summaries(2);
    return {summaries[1], summaries[2], summaries[kSummary], schedule_.pixels};
  }

  void write_range(const LevelRange& range) {
    const double sum =
        range.input_sum / static_cast<double>(range.pixels) * static_cast<double>(schedule_.pixels);
    const std::vector<std::byte> bytes =
        to_bytes(std::vector{0.0, range.lowest, range.highest, sum}, schedule_.precision);
    queue_.upload(bytes, scratch_);
    queue_.wait();
  }

 private:
  void run_chunk(std::size_t round, const BatchPlace& place) {
    place_ = place;
    const Index planes = place.lines * schedule_.depth;
    const std::vector<ImageStage>& stages = schedule_.rounds[round].stages;
    bool has_holes = true;
    for (std::size_t i = 0; i < stages.size(); ++i) {
      const ImageStage& stage = stages[i];
      if (stage.fills_holes) has_holes = has_holes && is_any_missing(planes);
      if (stage.fills_holes && !has_holes) continue;
      for (Index repeat = 0; repeat < stage.repeats; ++repeat) {
        run_steps(stage, program_.ready_[round][i], repeat);
        if (stage.repeats == 1 || !options_.progress) continue;
        queue_.wait();
        options_.progress(static_cast<double>(first_plane_ * stage.repeats + planes * (repeat + 1)) /
                          static_cast<double>(schedule_.planes * stage.repeats));
      }
    }
    first_plane_ += planes;
  }

  void run_steps(const ImageStage& stage, const std::vector<Ready>& ready, Index repeat) {
    for (std::size_t i = 0; i < ready.size(); ++i) {
      if (const auto* transform = std::get_if<FftProgram>(&ready[i])) {
        transform->run(queue_, {scratch_}, {scratch_}, scratch_);
      } else {
        queue_.launch(*std::get<0>(ready[i]), launch_of(std::get<ImageStep>(stage.steps[i]), repeat));
      }
    }
  }

  [[nodiscard]] ImageLaunch launch_of(const ImageStep& step, Index repeat) const {
    const Index first_index =
        static_cast<Index>(schedule_.table_bytes / sizeof(std::int32_t)) - std::ssize(schedule_.indices);
    ImageLaunch launch{
        .geometry = {.input = planes_of(step.from),
                     .output = planes_of(step.to),
                     .held = planes_of(step.held),
                     .weights = planes_of(step.weights),
                     .planes = place_.lines * step.to.depth,
                     .repeat = repeat,
                     .summaries = planes_of(step.summaries).offset,
                     .first_meter = first_plane_,
                     .tables = step.tables,
                     .indices = {first_index + step.indices.rows, first_index + step.indices.columns}},
        .levels = step.levels,
        .input = memory_of(step.from),
        .output = memory_of(step.to),
        .tables = {program_.tables_.get()},
        .scratch = scratch_,
        .meters = options_.meters};
    launch.geometry.tables.stored += std::ssize(schedule_.tables);
    return launch;
  }

  [[nodiscard]] Memory memory_of(const Site& site) const {
    return site.kind == Site::Kind::input ? input_ : site.kind == Site::Kind::output ? output_ : scratch_;
  }

  [[nodiscard]] Planes planes_of(const Site& site) const {
    Planes planes = site.planes;
    if (site.kind == Site::Kind::input) planes.offset += place_.input;
    if (site.kind == Site::Kind::output) planes.offset += place_.output;
    if (site.kind >= Site::Kind::scratch) planes.offset += schedule_.work_reals;
    if (site.kind == Site::Kind::kept) planes.offset += first_plane_ * planes.plane_stride;
    return planes;
  }

  std::vector<double> read_summaries(Index count) {
    return schedule_.precision == Precision::float32
               ? download_reals<float>(queue_, scratch_, count * kSummary)
               : download_reals<double>(queue_, scratch_, count * kSummary);
  }

  bool is_any_missing(Index planes) {
    const std::vector<double> presence = read_summaries(planes);
    for (Index plane = 0; plane < planes; ++plane) {
      if (presence[plane * kSummary + 1] == 0) return true;
    }
    return false;
  }

  const ImageProgram& program_;
  const ImageSchedule& schedule_;
  Queue& queue_;
  Memory input_;
  Memory output_;
  Memory scratch_;
  const ImageRun& options_;
  // Of the chunk in hand.
  BatchPlace place_;
  Index first_plane_ = 0;
};

ImageProgram::ImageProgram(Device& device, ImageSchedule schedule) : schedule_(std::move(schedule)) {
  SharedWeights weights;
  for (const ImageRound& round : schedule_.rounds) {
    ready_.emplace_back();
    for (const ImageStage& stage : round.stages) {
      std::vector<Ready>& ready = ready_.back().emplace_back();
      for (const auto& step : stage.steps) {
        if (const auto* own = std::get_if<ImageStep>(&step)) {
          ready.emplace_back(device.compile(own->pass));
        } else {
          ready.emplace_back(FftProgram(device, std::get<FftSchedule>(step), &weights));
        }
      }
    }
  }
  upload_tables(device);
}

void ImageProgram::upload_tables(Device& device) {
  tables_ = device.allocate(schedule_.table_bytes);
  const bool is_shared = device.limits().shares_host_memory;
  std::vector<std::byte> staged(is_shared ? 0 : schedule_.table_bytes);
  std::byte* const host = is_shared ? static_cast<std::byte*>(tables_.get()) : staged.data();
  std::byte* next = std::ranges::copy(to_bytes(schedule_.tables, schedule_.precision), host).out;
  for (const StoredGains& gains : schedule_.stored) {
    gains.compute(schedule_.precision, next);
    next += gains.reals() * bytes_of(schedule_.precision);
  }
  std::ranges::copy(std::as_bytes(std::span(schedule_.indices)), next);
  if (is_shared) return;

  const std::unique_ptr<Queue> queue = device.make_queue({});
  queue->upload(staged, {tables_.get()});
  queue->wait();
}

void ImageProgram::run(Queue& queue, Memory input, Memory output, Memory scratch,
                       const ImageRun& options) const {
  Call call(*this, queue, input, output, scratch, options);
  for (std::size_t round = 0; round < ready_.size(); ++round) {
    const bool is_given = schedule_.rounds[round].kind == ImageRound::Kind::range && options.range != nullptr;
    is_given ? call.write_range(*options.range) : call.run_round(round);
  }
}

LevelRange ImageProgram::measure(Queue& queue, Memory input, Memory scratch,
                                 const ImageProgress& progress) const {
  const ImageRun options{.progress = progress};
  Call call(*this, queue, input, {}, scratch, options);
  // The last round only stretches the results.
  for (std::size_t round = 0; round + 1 < ready_.size(); ++round) call.run_round(round);
  return call.read_range();
}

}  // namespace bandwright::internal
