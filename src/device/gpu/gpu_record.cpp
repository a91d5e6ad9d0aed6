#include "device/gpu/gpu_record.h"

#include <fmt/format.h>

#include <locale>
#include <sstream>

namespace bandwright::internal {
namespace {

std::string key_of(std::string_view id) { return fmt::format("The GPU {}, form 2", id); }

}  // namespace

void remember_gpu(const KernelCache& cache, const GpuRecord& record) {
  const GpuResources& resources = record.resources;
  const std::string key = key_of(record.id);
  const std::string text = fmt::format("{} {} {} {:d} {} {} {} {} {}\n{}", record.id, resources.local_bytes,
                                       resources.lanes, resources.has_double, resources.memory_bytes,
                                       resources.speed.multiprocessors, resources.speed.double_slowdown,
                                       resources.tandem_cache_bytes, record.name, record.key_prefix);
  if (cache.fetch(key) != text) cache.store(key, text);
}

std::optional<GpuRecord> recall_gpu(const KernelCache& cache, std::string_view id) {
  std::istringstream text(cache.fetch(key_of(id)).value_or(""));
  text.imbue(std::locale::classic());
  GpuRecord record;
  GpuResources& resources = record.resources;
  text >> record.id >> resources.local_bytes >> resources.lanes >> resources.has_double >>
      resources.memory_bytes >> resources.speed.multiprocessors >> resources.speed.double_slowdown >>
      resources.tandem_cache_bytes;
  std::getline(text.ignore(), record.name);
  std::getline(text, record.key_prefix, '\0');
  return text ? std::optional(record) : std::nullopt;
}

bool has_kernel(const KernelCache& cache, const GpuRecord& record, const Pass& pass) {
  return cache.fetch(record.key_prefix + specialise(pass, record.resources).text).has_value();
}

}  // namespace bandwright::internal
