#pragma once

#include "cuda/dataset/search_launch.hpp"

namespace sluice::gpu {

/// Runs the DAG lookups on each thread's `state`; the whole block must call it. An item's read
/// coalesces only if adjacent lanes share it, so they form groups and exchange slices of their
/// states through shared memory.
template <u32 ConcurrentLookups, std::size_t Size>
__device__ Words<Size> look_up_in_groups(Words<Size> state, u32 salt, u32 step_count,
                                         const DagView& dag) {
  constexpr u32 lanes = Size / 4;
  struct alignas(16) StateSlice {
    Words<4> words;
  };
  // The odd stride avoids bank conflicts when each thread reads its own state.
  __shared__ std::array<std::array<StateSlice, lanes + 1>, lookup_threads> states;
  const u32 lane = threadIdx.x % lanes;

  static_for<0, Size>([&]<std::size_t I>() { states[threadIdx.x][I / 4].words[I % 4] = state[I]; });
  __syncwarp();
  rolled_for<lanes / ConcurrentLookups>([&](u32 pass) {
    const u32 first_owner = threadIdx.x - lane + (pass * ConcurrentLookups);
    std::array<Words<4>, ConcurrentLookups> slices;
    Words<ConcurrentLookups> salts;
    static_for<0, ConcurrentLookups>([&]<std::size_t I>() {
      slices[I] = states[first_owner + I][lane].words;
      salts[I] = __shfl_sync(full_warp_mask, salt, first_owner + I, lanes);
    });
    dataset::run_dag_lookups(slices, salts, step_count, [&](u32 selector, u32 selector_lane) {
      return dag.read_item<lanes>(selector, selector_lane, lane);
    });
    static_for<0, ConcurrentLookups>(
        [&]<std::size_t I>() { states[first_owner + I][lane].words = slices[I]; });
  });
  __syncwarp();
  static_for<0, Size>([&]<std::size_t I>() { state[I] = states[threadIdx.x][I / 4].words[I % 4]; });
  return state;
}

}  // namespace sluice::gpu
