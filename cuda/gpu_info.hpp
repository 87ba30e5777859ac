// GPU discovery. Host code needs no other header of this directory to use the GPUs.
#pragma once

#include <string>
#include <vector>

#include "algos/searcher.hpp"

namespace sluice::gpu {

struct GpuInfo {
  int index = 0;  ///< The CUDA device index.
  std::string name;
  std::string pci_address;
  int major = 0;  ///< Compute capability.
  int minor = 0;
  u32 multiprocessor_count = 0;
  int clock_mhz = 0;
  int memory_clock_mhz = 0;
  int memory_bus_bits = 0;
  u64 memory_bytes = 0;
  u32 shared_bytes = 0;  ///< Maximum shared memory per block.

  /// Whether its FP64 pipe is fast, and this build has the kernels that use it.
  bool has_double_kernels = false;

  /// The cudaSetDeviceFlags value. 4 is cudaDeviceScheduleBlockingSync: a waiting thread sleeps.
  u32 wait_mode = 4;
};

/// Returns at least one GPU, or throws with the reason why there is none.
std::vector<GpuInfo> find_gpus();

/// Makes the GPU the calling thread's device. Throws if this build has no code for it.
void select_gpu(const GpuInfo& gpu_info);

/// The parameters that --tune may vary.
std::vector<TuningParameter> list_tuning_parameters(const GpuInfo& gpu_info,
                                                    const Algorithm& algorithm);

/// Selects the GPU, and creates a searcher for the calling thread.
std::unique_ptr<Searcher> make_searcher(const GpuInfo& gpu_info, const Algorithm& algorithm,
                                        const LaunchOptions& options);

}  // namespace sluice::gpu
