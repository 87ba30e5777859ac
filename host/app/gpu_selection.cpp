#include "host/app/gpu_selection.hpp"

#include "host/util/errors.hpp"
#include "host/util/strings.hpp"

namespace sluice {
namespace {

std::string normalize_gpu_name(std::string_view name) {
  std::string normalized = to_lower(name);
  std::erase(normalized, ' ');
  return normalized;
}

const gpu::GpuInfo& find_gpu(std::string_view item, const std::vector<gpu::GpuInfo>& gpus) {
  // A number of three or more digits is a model name, such as "970".
  const std::optional<u32> index = item.size() <= 2 ? parse_number<u32>(item) : std::nullopt;
  if (index && *index < gpus.size()) return gpus[*index];

  if (!index) {
    const auto [model, ordinal] = split_once(item, '#');
    const std::string name = normalize_gpu_name(model);
    const std::optional<u32> requested_ordinal = ordinal ? parse_number<u32>(*ordinal) : 1;
    u32 match_count = 0;
    for (const gpu::GpuInfo& gpu_info : gpus) {
      if (!normalize_gpu_name(gpu_info.name).contains(name)) continue;
      if (++match_count == requested_ordinal) return gpu_info;
    }
  }
  throw FatalError(ExitCode::no_such_device, "-d/--devices: there is no GPU '{}'; -n lists them",
                   truncate_text(item));
}

}  // namespace

std::vector<gpu::GpuInfo> select_gpus(const DeviceOptions& selection,
                                      const std::vector<gpu::GpuInfo>& gpus) {
  std::vector<gpu::GpuInfo> named;
  named.reserve(selection.gpus.size());
  for (const std::string& item : selection.gpus) named.push_back(find_gpu(item, gpus));
  if (named.empty()) named = gpus;

  std::vector<gpu::GpuInfo> selected(selection.worker_count != 0 ? selection.worker_count
                                                                 : named.size());
  for (std::size_t i = 0; i < selected.size(); ++i) selected[i] = named[i % named.size()];
  return selected;
}

}  // namespace sluice
