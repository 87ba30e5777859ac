// Tuning parameters of the ProgPoW family.
#pragma once

#include "algos/progpow/hash.hpp"
#include "cuda/runtime/launch_config.hpp"

namespace sluice::gpu {

inline constexpr auto table_copies_parameter = "table_copies";

inline constexpr u32 progpow_table_bytes = progpow::table_words * sizeof(u32);

/// With eight copies of the program's table, each in four banks, a warp's lookup takes 3.0
/// shared-memory cycles instead of 3.5. That helps only on GPUs whose global memory is fast enough
/// for shared memory to be the bottleneck, and only those have the capacity for eight.
inline std::vector<TuningParameter> list_progpow_parameters(const GpuInfo& gpu_info,
                                                            const Algorithm& /*algorithm*/) {
  constexpr u32 max_copy_count = 8;
  TuningParameter copies{table_copies_parameter, 1, {1}};
  for (u32 copy_count = 2;
       copy_count <= max_copy_count && copy_count * progpow_table_bytes <= gpu_info.shared_bytes;
       copy_count *= 2) {
    copies.values.push_back(copy_count);
  }
  const bool has_max_copies = copies.values.back() == max_copy_count;
  if (has_max_copies) copies.default_value = max_copy_count;
  // With eight copies one block fills a multiprocessor, so no other hides its start and its end.
  return {copies, {hashes_per_thread_parameter, has_max_copies ? 4U : 1U, {1, 2, 4, 8}}};
}

}  // namespace sluice::gpu
