// Batch and chunk sizes of the chain family.
#pragma once

#include <algorithm>
#include <format>

#include "algos/chain/algorithm.hpp"
#include "cuda/chain/block_size.hpp"
#include "cuda/chain/lookup_stages.hpp"
#include "cuda/runtime/launch_config.hpp"

namespace sluice::gpu {

/// A batch is a sequence of chunks. Each stage is one kernel launch per chunk.
struct ChainLaunchConfig {
  u64 batch_hashes;
  std::size_t batch_count;
  u32 chunk_hashes;
  u32 lookup_gap;
  u64 scratchpad_bytes;  ///< Per chunk.
  PipePolicy pipe_policy;
  StageOverlap overlap = StageOverlap::off;
};

inline constexpr auto chunk_size_parameter = "wave_per_multiprocessor";
inline constexpr auto lookup_gap_parameter = "lookup_gap";
inline constexpr auto stage_overlap_parameter = "stage_overlap";

/// A lookup gap of g scales memory traffic by (1 + 1/g) / 2 and arithmetic by (1 + g) / 2. Returns
/// the gap that minimises the larger of the two times, at the GPU's nominal rates.
constexpr u32 get_default_lookup_gap(const GpuInfo& gpu_info) {
  constexpr double bytes_per_cycle = 12.5;  // Mixed per multiprocessor, measured on Hopper.
  const double mixing_rate = bytes_per_cycle * gpu_info.multiprocessor_count * gpu_info.clock_mhz;
  const double memory_bandwidth = 2.0 * gpu_info.memory_clock_mhz * gpu_info.memory_bus_bits / 8;
  const auto estimate_time = [&](double gap) {
    return std::max((1 + gap) / mixing_rate, (1 + (1 / gap)) / memory_bandwidth);
  };
  u32 gap = 1;
  while (gap < 4 && estimate_time(gap + 1) < estimate_time(gap)) ++gap;
  return gap;
}

/// Whether double_stages.cu has a kernel for `stage`.
constexpr bool has_double_kernel(chain::Stage stage) {
  using enum chain::Stage;
  return stage == cube || stage == cube256 || stage == neoscrypt;
}

inline TuningParameter make_pipe_policy_parameter(const GpuInfo& gpu_info,
                                                  const chain::ChainParams& chain_params) {
  constexpr auto multiply_add = static_cast<u32>(PipePolicy::multiply_add);
  constexpr auto doubles = static_cast<u32>(PipePolicy::doubles);
  if (!gpu_info.has_double_kernels ||
      std::ranges::none_of(chain_params.steps, has_double_kernel, &chain::Step::stage)) {
    return {pipe_policy_parameter, multiply_add, {multiply_add}};
  }
  return {pipe_policy_parameter,
          get_default_pipe_policy(gpu_info) == PipePolicy::doubles ? doubles : multiply_add,
          {multiply_add, doubles}};
}

inline std::size_t count_lookup_steps(const chain::Steps& steps) {
  return std::ranges::count_if(steps, is_lookup_stage, &chain::Step::stage);
}

/// Overlap needs both kinds of stages. It is the default if at least two stages, and at least half,
/// are arithmetic, unless a costly stage that needs a whole multiprocessor dominates the time.
inline TuningParameter make_overlap_parameter(const chain::Steps& steps) {
  constexpr auto off = static_cast<u32>(StageOverlap::off);
  constexpr auto on = static_cast<u32>(StageOverlap::on);
  const std::size_t lookup_count = count_lookup_steps(steps);
  const std::size_t other_count = steps.size() - lookup_count;
  if (lookup_count == 0 || other_count == 0) return {stage_overlap_parameter, off, {off}};
  const bool has_costly_stage = std::ranges::any_of(
      steps, [](const chain::Step& step) { return chain::get_stage_cost(step.stage) > 4; });
  const bool is_default =
      other_count >= std::max<std::size_t>(lookup_count, 2) && !has_costly_stage;
  return {stage_overlap_parameter, is_default ? on : off, {off, on}};
}

/// If Groestl is the only lookup stage, it runs nearly all the time. A third batch's would wait for
/// shared memory, and block the dispatch of the arithmetic stages.
inline u32 get_default_chain_batch_count(const chain::Steps& steps, StageOverlap overlap) {
  const bool has_only_groestl =
      count_lookup_steps(steps) == 1 &&
      std::ranges::contains(steps, chain::Stage::groestl, &chain::Step::stage);
  return overlap == StageOverlap::on && has_only_groestl ? 2 : 3;
}

inline std::vector<TuningParameter> list_chain_parameters(const GpuInfo& gpu_info,
                                                          const chain::ChainParams& chain_params) {
  const TuningParameter pipe_policy = make_pipe_policy_parameter(gpu_info, chain_params);
  const TuningParameter overlap = make_overlap_parameter(chain_params.steps);
  const u32 batch_count = get_default_chain_batch_count(
      chain_params.steps, static_cast<StageOverlap>(overlap.default_value));
  const TuningParameter batch_counts{batch_count_parameter, batch_count, {2, 3, 4}};
  if (chain_params.scratchpad.entries == 0) {
    return {pipe_policy,
            overlap,
            {chunk_size_parameter, 8192, {2048, 4096, 8192, 16384}},
            batch_counts};
  }
  return {pipe_policy,
          {lookup_gap_parameter, get_default_lookup_gap(gpu_info), {1, 2, 3, 4}},
          {chunk_size_parameter, 256, {128, 192, 256, 384, 512}},
          batch_counts};
}

/// Approximate cost of one hash, in units of a typical stage.
inline u64 get_chain_weight(const chain::ChainParams& chain_params) {
  u64 weight = 0;
  for (const chain::Step& step : chain_params.steps) weight += chain::get_stage_cost(step.stage);
  return std::min<u64>(weight, 256);
}

/// `options.tuning` must have every parameter. Throws InsufficientMemoryError if one block of
/// scratchpads per batch exceeds `free_bytes`.
inline ChainLaunchConfig make_chain_launch_config(const chain::ChainParams& chain_params,
                                                  u32 multiprocessor_count, u64 free_bytes,
                                                  const LaunchOptions& options) {
  const std::size_t batch_count = options.tuning.at(batch_count_parameter);
  const auto pipe_policy = static_cast<PipePolicy>(options.tuning.at(pipe_policy_parameter));
  u64 chunk_size = u64{options.tuning.at(chunk_size_parameter)} * multiprocessor_count;
  chunk_size = std::min(chunk_size, options.batch_hashes_or(chunk_size));
  if (chain_params.scratchpad.entries == 0) {
    constexpr u64 batch_weight = 1 << 18;  // Per multiprocessor: tens of milliseconds.
    const u64 max_batch_size =
        batch_weight / get_chain_weight(chain_params) / 1024 * 1024 * multiprocessor_count;
    chunk_size = std::min(chunk_size, max_batch_size);
    return {options.batch_hashes_or(max_batch_size / chunk_size * chunk_size),
            batch_count,
            static_cast<u32>(chunk_size),
            1,
            0,
            pipe_policy,
            static_cast<StageOverlap>(options.tuning.at(stage_overlap_parameter))};
  }

  const u32 gap =
      options.lookup_gap != 0 ? options.lookup_gap : options.tuning.at(lookup_gap_parameter);
  const u64 block_bytes = divide_rounding_up(chain_params.scratchpad.entries, gap) *
                          chain_params.scratchpad.entry_bytes * scratchpad_stage_threads;
  const u64 block_count = std::min(divide_rounding_up(chunk_size, scratchpad_stage_threads),
                                   subtract_reserve(free_bytes) / batch_count / block_bytes);
  if (block_count == 0) {
    throw InsufficientMemoryError(
        std::format("the scratchpads need {} MiB, but {} MiB is free; a larger --lookup-gap "
                    "reduces the requirement",
                    (reserved_bytes + (batch_count * block_bytes)) >> 20, free_bytes >> 20));
  }
  chunk_size = std::min(chunk_size, block_count * scratchpad_stage_threads);
  // Scratchpad bytes per thread and batch: tens of milliseconds.
  constexpr u64 batch_bytes = 512 << 10;
  const u64 chunk_count = std::clamp<u64>(
      batch_bytes / chain_params.scratchpad.entries / chain_params.scratchpad.entry_bytes, 1, 4);
  return {options.batch_hashes_or(chunk_count * chunk_size),
          batch_count,
          static_cast<u32>(chunk_size),
          gap,
          block_count * block_bytes,
          pipe_policy};
}

}  // namespace sluice::gpu
