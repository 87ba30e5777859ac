#include "cuda/chain/stage_launcher.hpp"

#include <algorithm>
#include <format>

#include "cuda/runtime/build_config.hpp"

namespace sluice::gpu {
namespace {

StageKernel select_stage_kernel(StageKey key, PipePolicy pipe_policy, u32 lookup_gap) {
  if constexpr (builds_double_kernels) {
    const StageKernel kernel = find_double_stage(key, lookup_gap);
    if (pipe_policy == PipePolicy::doubles && kernel.function != nullptr) return kernel;
  }
  for (const auto find_stage : {find_arithmetic_stage, find_table_stage, find_memory_stage}) {
    if (const StageKernel kernel = find_stage(key); kernel.function != nullptr) return kernel;
  }
  throw std::logic_error(std::format("stage {} has no kernel", static_cast<u32>(key.stage)));
}

void set_kernel_attribute(const StageKernel& kernel, cudaFuncAttribute attribute, u32 value) {
  SLUICE_CUDA(cudaFuncSetAttribute(kernel.function, attribute, static_cast<int>(value)));
}

u32 count_current_multiprocessors() {
  int device_index = 0;
  int multiprocessor_count = 0;
  SLUICE_CUDA(cudaGetDevice(&device_index));
  SLUICE_CUDA(
      cudaDeviceGetAttribute(&multiprocessor_count, cudaDevAttrMultiProcessorCount, device_index));
  return multiprocessor_count;
}

}  // namespace

void launch_stage(chain::Stage stage, const Stream& stream, const StageLaunch& launch,
                  PipePolicy pipe_policy, StageOverlap overlap) {
  const StageKernel kernel =
      select_stage_kernel({stage, launch.is_first}, pipe_policy, launch.scratchpads.gap);
  const chain::StageMidstate midstate = chain::prepare_stage(stage, launch.is_first, launch.header);
  const bool has_overlap = overlap == StageOverlap::on;
  // Kernels share a multiprocessor only if they agree on the size of its shared memory.
  if (has_overlap) {
    set_kernel_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                         cudaSharedmemCarveoutMaxShared);
  }
  // The launch bounds and the table size depend on the architecture that it was compiled for.
  cudaFuncAttributes attributes{};
  SLUICE_CUDA(cudaFuncGetAttributes(&attributes, kernel.function));
  const auto max_block_threads = static_cast<u32>(attributes.maxThreadsPerBlock);
  if (!is_lookup_stage(stage)) {
    const u32 block_hashes = max_block_threads * kernel.hashes_per_thread;
    stream.launch_untyped_kernel(kernel.function,
                                 divide_rounding_up(launch.hash_count, block_hashes),
                                 max_block_threads, {&launch, &midstate});
    return;
  }

  const u32 shared_bytes = get_lookup_bytes(attributes.ptxVersion);
  set_kernel_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  const u32 block_threads = has_overlap ? get_overlap_threads(stage) : max_block_threads;
  const auto block_count = static_cast<u32>(std::min<u64>(
      divide_rounding_up(launch.hash_count, block_threads), count_current_multiprocessors()));
  // The higher priority puts the blocks ahead of an arithmetic stage's pending ones.
  cudaLaunchAttribute priority{};
  priority.id = cudaLaunchAttributePriority;
  priority.val.priority = has_overlap ? -1 : 0;
  const cudaLaunchConfig_t config{block_count,  block_threads, shared_bytes,
                                  stream.get(), &priority,     1};
  std::array<const void*, 2> arguments{&launch, &midstate};
  SLUICE_CUDA(cudaLaunchKernelExC(&config, kernel.function, const_cast<void**>(arguments.data())));
}

}  // namespace sluice::gpu
