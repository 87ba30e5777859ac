#pragma once

#include "algos/octopus/evaluation_plan.hpp"
#include "cuda/dataset/search_launch.hpp"

namespace sluice::gpu {

/// A warp hashes a whole group of nonces, so the threads start at the group of the range's first.
struct OctopusLaunch : DatasetLaunch {
  /// The number of threads that precede the one with the range's first nonce.
  SLUICE_HD u32 get_padding() const { return nonces.first % octopus::group_size; }

  const octopus::EvaluationPlan* plan;
};

/// The warps of a block start together, so they share the cache misses for the plan and the code.
inline constexpr u32 octopus_block_threads = 128;

using OctopusKernel = void (*)(OctopusLaunch);
OctopusKernel get_octopus_kernel();

}  // namespace sluice::gpu
