// The body of the main loop's kernels, and what it shares with the kernels of the other phases.
#pragma once

#include <algorithm>

#include "algos/cryptonight/float_loop.hpp"
#include "algos/cryptonight/main_loop.hpp"
#include "cuda/cryptonight/kernels.hpp"
#include "cuda/cryptonight/ops.cuh"
#include "cuda/runtime/shared_table.cuh"

namespace sluice::gpu {

/// The state of either main loop between two launches.
union SavedLoop {
  cryptonight::LoopState integers;
  std::array<cryptonight::FloatLoop<LaneGrid>::State, LaneGrid::lanes> floats;
};

static_assert(sizeof(SavedLoop) == saved_loop_bytes);

/// The index of this thread's hash, given `threads_per_hash` threads for each.
__device__ inline u32 get_hash_index(u32 threads_per_hash) {
  return static_cast<u32>((u64{blockIdx.x} * blockDim.x + threadIdx.x) / threads_per_hash);
}

__device__ inline DeviceScratchpad get_scratchpad(const HashBatch& hash_batch, u32 index) {
  return {hash_batch.scratchpads + (u64{index} * hash_batch.variant.memory)};
}

/// Polls for a stop request every `Interval` steps, which is every few milliseconds.
template <u32 Interval, bool WarpUniform>
struct StopPoller {
  const StopToken& stop;

  __device__ bool operator()(u32 step) const {
    if (step % Interval != 0) return false;
    if (threadIdx.x == 0 && blockIdx.x % 16 == 0) stop.relay_request();
    // Lanes that exchange values must exit together.
    if constexpr (WarpUniform)
      return __any_sync(full_warp_mask, static_cast<int>(stop.is_requested())) != 0;
    return stop.is_requested();
  }
};

/// Runs `iteration_range`, and polls `stop` every `PollInterval` iterations.
template <u32 PollInterval, bool WarpUniform, class Iteration>
__device__ void run_iterations(const IterationRange& iteration_range, const StopToken& stop,
                               const Iteration& iterate) {
  const StopPoller<1, WarpUniform> should_stop{stop};
  u32 remaining = iteration_range.end - iteration_range.begin;
  while (remaining != 0 && !should_stop(remaining)) {
#pragma unroll 1
    do {
      iterate();
    } while (--remaining % PollInterval != 0);
  }
}

/// Four lanes per hash, so that a warp waits for the slowest of only eight accesses. A full block
/// then uses over half of the registers, so only one is resident on a multiprocessor.
template <cryptonight::Base Kind, class Program>
__device__ void run_main_loop(const HashBatch& hash_batch, const IterationRange& iteration_range,
                              const Program& program) {
  using Aes = aes::Rounds<SharedTable<aes::round_table, 1>>;  // Too few lookups to need copies.
  using Loop = cryptonight::MainLoop<Kind, Aes, QuadScratchpad, Program>;
  __shared__ SharedTable<aes::round_table, 1>::Storage table;
  const Aes aes{SharedTable<aes::round_table, 1>{table}};
  const u32 index = get_hash_index(QuadScratchpad::lanes);
  if (index >= hash_batch.count || (!Loop::shuffles && QuadScratchpad::get_lane_index() != 0))
    return;

  Loop loop{hash_batch.variant, program, aes, {get_scratchpad(hash_batch, index)}};
  cryptonight::LoopState& saved = hash_batch.loop_states[index].integers;
  auto state =
      iteration_range.begin == 0 ? cryptonight::LoopState::start(hash_batch.sponges[index]) : saved;
  // The members that Kind does not use become constants, which occupy no registers.
  if (Kind != cryptonight::Base::v0) state.floats = {};
  if (Kind != cryptonight::Base::v1) state.tweak = 0;
  if (Kind != cryptonight::Base::v2) state.division = state.root = 0;
  run_iterations<2048, Loop::shuffles>(iteration_range, hash_batch.stop,
                                       [&] { loop.iterate(state); });
  if (QuadScratchpad::get_lane_index() == 0) saved = state;
}

}  // namespace sluice::gpu
