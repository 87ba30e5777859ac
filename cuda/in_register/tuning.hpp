// Tuning parameters of the in-register family.
#pragma once

#include "algos/in_register/algorithm.hpp"
#include "cuda/in_register/kernel_count.hpp"
#include "cuda/runtime/launch_config.hpp"

namespace sluice::gpu {

inline constexpr auto batch_size_parameter = "batch_per_multiprocessor";

inline std::vector<TuningParameter> list_in_register_parameters(
    const GpuInfo& gpu_info, const InRegisterAlgorithm& algorithm) {
  u32 kernel_count = gpu_info.has_double_kernels ? 3 : 2;
  in_register::Hashes::visit_index(algorithm.get_hash_index(), [&]<class Hash>() {
    kernel_count = std::min(kernel_count, get_kernel_count<Hash>());
  });
  TuningParameter pipe_policy{
      pipe_policy_parameter,
      std::min(static_cast<u32>(get_default_pipe_policy(gpu_info)), kernel_count - 1),
      {0, 1, 2}};
  pipe_policy.values.resize(kernel_count);
  return {pipe_policy,
          // A block runs for up to 3 ms, which bounds the latency of a stop and of the filter.
          {hashes_per_thread_parameter, 64, {16, 32, 64, 128, 256}},
          // For sha256d, 10 to 25 ms on any GPU: the longest that a share waits for its batch.
          {batch_size_parameter, 1 << 20, {1 << 19, 1 << 20, 1 << 21}}};
}

}  // namespace sluice::gpu
