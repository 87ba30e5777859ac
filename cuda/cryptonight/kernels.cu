// One kernel for each CryptoNight phase from absorb to implode.
#include "cuda/cryptonight/main_loop.cuh"

namespace sluice::gpu {
namespace {

__global__ void __launch_bounds__(small_block_threads)
    absorb_kernel(cryptonight::Sponge* sponges, u32 hash_count, cryptonight::Blob blob,
                  u32 first_nonce) {
  const u32 index = get_hash_index(1);
  if (index >= hash_count) return;
  blob.set_nonce(first_nonce + index);
  sponges[index] = cryptonight::absorb(blob);
}

/// Each block processes `hashes_per_block` hashes, looping if it has too few threads for all.
template <TextPhase Phase>
__global__ void __launch_bounds__(max_text_threads)
    text_kernel(const HashBatch hash_batch, u32 hashes_per_block, const RangeSplit split) {
  __shared__ SharedTable<aes::round_table>::Storage table;
  const aes::Rounds<SharedTable<aes::round_table>> aes{SharedTable<aes::round_table>{table}};
  const StopPoller<1024, true> should_stop{hash_batch.stop};
  const u32 begin = blockIdx.x * hashes_per_block;
  const u32 end = std::min(begin + hashes_per_block, hash_batch.count);

#pragma unroll 1
  for (u32 index = begin + (threadIdx.x / EightThreadGroup::lanes); index < end;
       index += blockDim.x / EightThreadGroup::lanes) {
    // NOLINTNEXTLINE(misc-const-correctness): implode writes to it
    cryptonight::Sponge& sponge = hash_batch.sponges[index];
    if constexpr (Phase == TextPhase::explode) {
      cryptonight::explode(hash_batch.variant, sponge, get_scratchpad(hash_batch, index),
                           EightThreadGroup{}, aes, should_stop, split);
    } else {
      cryptonight::implode(hash_batch.variant, sponge, get_scratchpad(hash_batch, index),
                           EightThreadGroup{}, aes, should_stop, split);
    }
  }
}

template <cryptonight::Base Kind>
__global__ void __launch_bounds__(max_loop_threads, 1)
    main_loop_kernel(const HashBatch hash_batch, const IterationRange iteration_range) {
  run_main_loop<Kind>(hash_batch, iteration_range, /*program=*/nullptr);
}

/// One block per hash.
__global__ void __launch_bounds__(small_block_threads)
    keccak_explode_kernel(const HashBatch hash_batch, const RangeSplit split) {
  const u32 chunk_count = hash_batch.variant.memory / cryptonight::keccak_chunk_bytes;
  const u32 end = split.end(chunk_count);
  if (threadIdx.x == 0 && blockIdx.x % 64 == 0) hash_batch.stop.relay_request();
  for (u32 chunk_index = split.begin(chunk_count) + threadIdx.x;
       chunk_index < end && !hash_batch.stop.is_requested(); chunk_index += blockDim.x) {
    cryptonight::explode_chunk(hash_batch.sponges[blockIdx.x], chunk_index,
                               get_scratchpad(hash_batch, blockIdx.x));
  }
}

__global__ void __launch_bounds__(max_float_threads, 1)
    float_loop_kernel(const HashBatch hash_batch, const IterationRange iteration_range) {
  using Loop = cryptonight::FloatLoop<LaneGrid>;
  const u32 index = get_hash_index(LaneGrid::lanes);
  if (index >= hash_batch.count) return;

  const Loop loop{hash_batch.variant, {}};
  const DeviceScratchpad scratchpad = get_scratchpad(hash_batch, index);
  Loop::State& saved = hash_batch.loop_states[index].floats[threadIdx.x % LaneGrid::lanes];
  Loop::State state = iteration_range.begin == 0 ? Loop::start(hash_batch.sponges[index]) : saved;
  run_iterations<256, true>(iteration_range, hash_batch.stop,
                            [&] { loop.iterate(state, scratchpad); });
  saved = state;
}

}  // namespace

CryptoNightKernels get_cryptonight_kernels(cryptonight::Base base) {
  CryptoNightKernels kernels{absorb_kernel, text_kernel<TextPhase::explode>,
                             text_kernel<TextPhase::implode>, keccak_explode_kernel};
  cryptonight::visit_base(base, [&]<cryptonight::Base Kind>() {
    if constexpr (Kind != cryptonight::Base::random) kernels.main_loop = main_loop_kernel<Kind>;
  });
  if (base == cryptonight::Base::floats) kernels.main_loop = float_loop_kernel;
  return kernels;
}

}  // namespace sluice::gpu
