#include "json_reports.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "array_result.h"
#include "batch_result.h"
#include "check_result.h"
#include "comparison.h"
#include "core/decibels.h"
#include "explanation.h"
#include "image/image_result.h"
#include "live/sound_card.h"
#include "run/registry.h"
#include "run_check.h"
#include "sound_result.h"

namespace bandwright::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

Json json_of(const std::vector<internal::DeviceShare>& shares) {
  Json devices = Json::array();
  for (const auto& device : shares) {
    devices.push_back({{"id", device.id}, {"name", device.name}, {"share", fraction_of(device, shares)}});
  }
  return devices;
}

Json json_of(const internal::StageTimes& times) {
  return {{"read", times.read},       {"compile", times.compile},   {"upload", times.upload},
          {"compute", times.compute}, {"download", times.download}, {"write", times.write},
          {"total", times.total}};
}

Json json_of(const std::vector<FilterReport>& reports) {
  Json filters = Json::array();
  for (const FilterReport& filter : reports) {
    const internal::FilterFacts& facts = filter.facts;
    filters.push_back({{"name", filter.name},
                       {"channel", std::max(filter.channel, 1)},
                       {"rate", filter.rate},
                       {"taps", facts.taps},
                       {"peak", facts.peak ? Json(*facts.peak) : Json()},
                       {"gain_db", internal::to_decibels(facts.gain)},
                       {"dc_gain", facts.dc_gain}});
    if (filter.resampled_from > 0) filters.back()["resampled_from"] = filter.resampled_from;
  }
  return filters;
}

Json only(const internal::DeviceInfo& device) { return json_of(std::vector{share_of(device)}); }

/// How several will share the work shows only as they do it.
Json planned_shares(const std::vector<internal::DeviceInfo>& devices) {
  Json json = Json::array();
  for (const auto& device : devices)
    json.push_back(
        {{"id", device.id}, {"name", device.name}, {"share", devices.size() == 1 ? Json(1.0) : Json()}});
  return json;
}

Json json_of(const Explanation& explanation) {
  Json json = {{"devices", planned_shares(explanation.devices)},
               {"reason", explanation.reason},
               {"precision", internal::name_of(explanation.precision)},
               {"passes", explanation.passes}};
  if (!explanation.filters.empty()) json["filters"] = json_of(explanation.filters);
  return json;
}

Json output_of(const SoundResult& result) {
  return {{"output", result.name},
          {"channels", result.shape.channels},
          {"rate", result.shape.rate},
          {"format", name_of(result.shape.format)},
          {"frames", result.report.frames_written},
          {"precision", internal::name_of(result.precision)}};
}

Json work_of(const SoundResult& result) {
  Json json = {{"devices", json_of(result.report.devices)},
               {"times_ms", json_of(result.report.times_ms)},
               {"peaks", result.report.peaks},
               {"clipped", result.report.clipped},
               {"warnings", result.warnings}};
  if (!result.filters.empty()) json["filters"] = json_of(result.filters);
  if (result.normalize_gain_db) json["normalize_gain_db"] = *result.normalize_gain_db;
  return json;
}

/// Whole numbers have no decimal point, so that they can index.
Json json_of(const ReportedList::Entry& entry) {
  Json json = Json::object();
  for (const auto& [key, value] : entry) {
    const bool is_whole = value == std::floor(value) && std::abs(value) < 0x1p53;
    json[key] = is_whole ? Json(static_cast<internal::Index>(value)) : Json(value);
  }
  return json;
}

Json output_of(const ImageResult& result) {
  Json json = {{"output", result.output ? Json(*result.output) : Json()},
               {"width", result.info.width},
               {"height", result.info.height},
               {"channels", result.info.channels},
               {"planes", result.info.planes()},
               {"format", sample_name(result.info)},
               {"precision", internal::name_of(result.precision)}};
  for (const ReportedList& list : result.findings.lists) {
    json[list.key] = Json::array();
    for (const ReportedList::Entry& entry : list.entries) json[list.key].push_back(json_of(entry));
  }
  return json;
}

Json work_of(const ImageMeasures& measures, const std::vector<std::string>& warnings) {
  return {{"devices", json_of(measures.devices)},
          {"times_ms", json_of(measures.times_ms)},
          {"peaks", measures.peaks},
          {"clipped", measures.clipped},
          {"warnings", warnings}};
}

/// With no `files` yet.
Json batch_of(const std::vector<BatchFailure>& failures, const std::vector<std::string>& skipped) {
  Json json = {{"files", Json::array()}, {"failed", Json::array()}, {"skipped", skipped}};
  for (const BatchFailure& failure : failures)
    json["failed"].push_back({{"input", failure.input}, {"error", failure.message}});
  return json;
}

/// JSON has no infinity, so that too becomes null.
Json figures_of(const std::optional<Difference>& difference) {
  const auto figure = [&](auto member) { return difference ? Json((*difference.*member)()) : Json(); };
  return {{"max", figure(&Difference::largest)},
          {"rms", figure(&Difference::root_mean_square)},
          {"mse", figure(&Difference::mean_square)},
          {"relative_error", figure(&Difference::relative)}};
}

}  // namespace

std::string to_json_line(const internal::DeviceList& list, const std::vector<internal::SoundCard>& cards) {
  Json json = {{"devices", Json::array()}, {"sound_cards", Json::array()}, {"unavailable", Json::array()}};
  for (const auto& device : list.devices) {
    json["devices"].push_back(
        {{"id", device.id}, {"name", device.name}, {"detail", device.detail}, {"gpu", device.is_gpu}});
  }
  for (const auto& card : cards) {
    json["sound_cards"].push_back({{"id", card.id()},
                                   {"name", card.name},
                                   {"rate", card.rate},
                                   {"inputs", card.capture.channels},
                                   {"outputs", card.playback.channels},
                                   {"default_input", card.capture.is_default},
                                   {"default_output", card.playback.is_default}});
  }
  for (const auto& backend : list.unavailable) {
    json["unavailable"].push_back({{"backend", backend.backend}, {"reason", backend.reason}});
  }
  return line_of(json);
}

std::string to_json_line(const Explanation& explanation) { return line_of(json_of(explanation)); }

std::string to_json_line(const BatchExplanation& explanation) {
  Json json = json_of(explanation.first);
  for (const BatchFile& file : explanation.files)
    json["files"].push_back({{"input", file.input.string()}, {"output", file.output.string()}});
  return line_of(json);
}

std::string to_json_line(const BatchResult& result) {
  Json json = batch_of(result.failures, result.skipped);
  for (std::size_t index = 0; index < result.files.size(); ++index) {
    const SoundResult& file = result.files[index];
    Json entry = {{"input", result.inputs[index]}};
    entry.update(output_of(file));
    entry.update({{"peaks", file.report.peaks}, {"clipped", file.report.clipped}});
    json["files"].push_back(std::move(entry));
  }
  json.update(work_of(result.whole));
  return line_of(json);
}

std::string to_json_line(const SoundResult& result) {
  Json json = output_of(result);
  json.update(work_of(result));
  if (result.live) json.update(Json{{"block", result.live->block}, {"underruns", result.live->underruns}});
  return line_of(json);
}

std::string to_json_line(const CheckedConfiguration& checked) {
  return line_of({{"configuration", checked.name},
                  {"rate", checked.rate},
                  {"inputs", checked.inputs},
                  {"outputs", checked.outputs},
                  {"latency", checked.latency},
                  {"tail", checked.tail},
                  {"filters", json_of(checked.filters)},
                  {"warnings", checked.warnings}});
}

std::string to_json_line(const ImageResult& result) {
  Json json = output_of(result);
  json.update(work_of(result.measures, result.warnings));
  return line_of(json);
}

std::string to_json_line(const ImageBatchResult& result) {
  Json json = batch_of(result.failures, result.skipped);
  for (const ImageResult& file : result.files) {
    Json entry = {{"input", file.input}};
    entry.update(output_of(file));
    entry.update({{"peaks", file.measures.peaks}, {"clipped", file.measures.clipped}});
    json["files"].push_back(std::move(entry));
  }
  json["plans"] = result.measures.plans;
  json.update(work_of(result.measures, result.warnings));
  return line_of(json);
}

std::string to_json_line(const ArrayResult& result) {
  return line_of({{"output", result.name},
                  {"shape", result.array.shape},
                  {"dtype", name_of(result.array.type)},
                  {"precision", internal::name_of(result.precision)},
                  {"devices", only(result.device)},
                  {"times_ms", json_of(result.times_ms)}});
}

std::string to_json_line(const CheckResult& result) {
  Json json = {{"passed", result.passed()},
               {"size", result.size},
               {"batch", result.batch},
               {"precision", internal::name_of(result.precision)},
               {"devices", only(result.device)},
               {"times_ms", json_of(result.times_ms)},
               {"reference_ms", result.reference_ms},
               {"bound", result.bound()}};
  json.update(figures_of(result.error));
  return line_of(json);
}

std::string to_json_line(const Comparison& comparison) {
  const std::optional<Difference>& difference = comparison.difference;
  Json json = {{"passed", comparison.passed()},
               {"same_shape", difference.has_value()},
               {"values", difference ? Json(difference->count()) : Json()},
               {"differing", difference ? Json(difference->differing()) : Json()},
               {"devices", only(comparison.device)},
               {"times_ms", json_of(comparison.times_ms)}};
  json.update(figures_of(difference));
  return line_of(json);
}

}  // namespace bandwright::cli
