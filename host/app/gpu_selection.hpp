#pragma once

#include "cuda/gpu_info.hpp"
#include "host/cli/options.hpp"

namespace sluice {

/// The GPU of each worker, by ccminer's rules for -d and -t. `gpus` must not be empty. Throws
/// FatalError if an item of -d matches no GPU.
std::vector<gpu::GpuInfo> select_gpus(const DeviceOptions& selection,
                                      const std::vector<gpu::GpuInfo>& gpus);

}  // namespace sluice
