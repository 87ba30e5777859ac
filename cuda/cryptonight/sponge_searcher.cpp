#include "cuda/cryptonight/sponge_searcher.hpp"

#include "cuda/thrust/algorithms.hpp"

namespace sluice::gpu {
namespace {

/// The block size that covers `hash_count` hashes in the fewest passes of equal size.
u32 get_balanced_block_size(u32 hash_count, u32 threads_per_hash, u32 max_threads) {
  const u64 pass_count = divide_rounding_up(u64{hash_count} * threads_per_hash, max_threads);
  return static_cast<u32>(round_up_to_warp(divide_rounding_up(hash_count, pass_count))) *
         threads_per_hash;
}

}  // namespace

SpongeSearcher::SpongeSearcher(const CryptoNightLaunchConfig& config, u32 bfactor)
    : config_(config),
      min_launch_count_(std::min(1U << std::min(bfactor, 31U), Work::max_launch_count)),
      batch_ring_(config.batch_count, [&](std::size_t slot) { return Batch{slot, config}; }) {}

void SpongeSearcher::begin(const Work& work, std::stop_token stop) {
  auto compiled_loop = get_compiled_loop(work.input);  // If it throws, no batch has begun.
  Batch& batch = batch_ring_.get_next_to_begin();
  batch.compiled_loop = std::move(compiled_loop);
  batch.work = work;
  batch.stop = stop_signal_.register_batch(stop);
  launch_chunk(batch);
}

SearchResult SpongeSearcher::finish() {
  Batch& batch = batch_ring_.get_next_to_finish();
  NonceRange& remaining = batch.work.nonces;
  SearchResult result;
  while (true) {
    batch.stream.synchronize();
    if (*batch.last_stopped_batch.data() >= batch.stop.batch) break;

    const u64 hash_count = get_next_chunk_size(batch);
    finalise_sponges(filter_.get_context(), batch.sponges.span().first(hash_count),
                     batch.final_base, remaining.first, candidates_.data());
    result.add({hash_count, filter_.filter_candidates(candidates_.span().first(hash_count),
                                                      batch.work.target)});
    remaining = {remaining.first + hash_count, remaining.count - hash_count};
    if (remaining.count == 0) break;
    launch_chunk(batch);
  }
  return result;
}

/// Work with more nonces than there are scratchpads is searched in chunks.
u64 SpongeSearcher::get_next_chunk_size(const Batch& batch) const {
  return std::min(batch.work.nonces.count, config_.batch_hashes);
}

void SpongeSearcher::launch_chunk(Batch& batch) const {
  batch.final_base =
      launch_hashes(batch, static_cast<u32>(round_up_to_warp(get_next_chunk_size(batch))));
  batch.stream.copy_async(batch.last_stopped_batch.data(), batch.stop.on_device, 1);
}

void SpongeSearcher::launch_phases(const Batch& batch, const cryptonight::Variant& variant,
                                   u32 hash_count, bool is_first_call) const {
  const u32 launch_count = std::max(batch.work.launch_count, min_launch_count_);
  constexpr u32 main_loop_time_ratio = 8;  // Approximate, relative to a text phase.
  const auto text_launch_count =
      static_cast<u32>(divide_rounding_up(launch_count, main_loop_time_ratio));

  const Stream& stream = batch.stream;
  const u32 pass_size = get_pass_size(config_, variant, hash_count);
  for (u32 first = 0; first < hash_count; first += pass_size) {
    const HashBatch hash_batch{variant,
                               std::min(pass_size, hash_count - first),
                               batch.sponges.data() + first,
                               reinterpret_cast<SavedLoop*>(batch.loop_states.data()),
                               batch.scratchpads.data(),
                               batch.stop};
    const bool is_staggered = is_first_call && first == 0;
    if (is_staggered) stream.wait_for_event(explode_event_);
    launch_text(TextPhase::explode, stream, hash_batch, text_launch_count);
    if (is_staggered) stream.record_event(explode_event_);

    launch_main_loop(batch, hash_batch, launch_count);
    launch_text(TextPhase::implode, stream, hash_batch, text_launch_count);
  }
}

u32 SpongeSearcher::get_hashes_per_multiprocessor(const HashBatch& hash_batch) const {
  return static_cast<u32>(
      round_up_to_warp(divide_rounding_up(hash_batch.count, config_.multiprocessor_count)));
}

void SpongeSearcher::launch_text(TextPhase phase, const Stream& stream, const HashBatch& hash_batch,
                                 u32 launch_count) const {
  const CryptoNightKernels kernels = get_cryptonight_kernels(hash_batch.variant.base);
  const u32 hashes_per_block = get_hashes_per_multiprocessor(hash_batch);
  const u32 block_threads =
      get_balanced_block_size(hashes_per_block, text_lane_count, max_text_threads);
  for (RangeSplit split{0, launch_count}; split.index != launch_count; ++split.index) {
    if (phase == TextPhase::explode && hash_batch.variant.base == cryptonight::Base::floats) {
      stream.launch_kernel(kernels.keccak_explode, hash_batch.count, small_block_threads,
                           hash_batch, split);
    } else {
      stream.launch_kernel(phase == TextPhase::explode ? kernels.explode : kernels.implode,
                           divide_rounding_up(hash_batch.count, hashes_per_block), block_threads,
                           hash_batch, hashes_per_block, split);
    }
  }
}

void SpongeSearcher::launch_main_loop(const Batch& batch, const HashBatch& hash_batch,
                                      u32 launch_count) const {
  const cryptonight::Variant& variant = hash_batch.variant;
  const CryptoNightKernels kernels = get_cryptonight_kernels(variant.base);
  const bool is_float_loop = variant.base == cryptonight::Base::floats;
  const u32 threads_per_hash = is_float_loop ? float_lane_count : loop_lane_count;
  const u32 block_threads = get_balanced_block_size(
      config_.hashes_per_block != 0 ? config_.hashes_per_block
                                    : get_hashes_per_multiprocessor(hash_batch),
      threads_per_hash, is_float_loop ? max_float_threads : max_loop_threads);
  const u64 block_count =
      divide_rounding_up(u64{hash_batch.count} * threads_per_hash, block_threads);

  for (RangeSplit split{0, launch_count}; split.index != launch_count; ++split.index) {
    const IterationRange iteration_range{split.begin(variant.iterations),
                                         split.end(variant.iterations)};
    if (batch.compiled_loop) {
      batch.compiled_loop->launch_kernel(batch.stream, block_count, block_threads, hash_batch,
                                         iteration_range);
    } else {
      batch.stream.launch_kernel(kernels.main_loop, block_count, block_threads, hash_batch,
                                 iteration_range);
    }
  }
}

void set_fetch_granularity(const TuningValues& tuning) {
  SLUICE_CUDA(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, tuning.at(fetch_bytes_parameter)));
}

}  // namespace sluice::gpu
