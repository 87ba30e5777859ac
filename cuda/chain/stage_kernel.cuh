// The kernel template that runs every stage.
#pragma once

#include <algorithm>

#include "algos/chain/stages.hpp"
#include "cuda/chain/digest_access.cuh"
#include "cuda/chain/lookup_stages.hpp"
#include "cuda/runtime/pipe_math.cuh"

namespace sluice::gpu {

/// Operations and launch parameters of a purely arithmetic stage; the base of all other stage Ops.
/// The launch bounds may depend on `compiled_architecture`, but the choice of an Ops type may not:
/// the host would name a kernel that does not exist.
struct StageOps : PortableMath {
  static constexpr u32 block_threads = 256;
  static constexpr u32 min_blocks_per_sm = 2;  ///< Caps the registers per thread.
  static constexpr u32 hashes_per_thread = 1;  ///< Computed sequentially.
  static constexpr bool is_lookup = false;     ///< See lookup_stages.hpp.

  /// The block's static shared memory.
  struct Storage {};

  template <class AnyStorage>
  __device__ StageOps(AnyStorage& /*storage*/, const StageLaunch& launch) : one(launch.one) {}

#if __CUDA_ARCH__ >= 700  // Before Volta a 32-bit multiply-add is three instructions.
  using PortableMath::add;
  __device__ u32 add(u32 a, u32 b) const { return add_with_mad(a, b, one); }
#endif

  u32 one;
};

/// Whether a thread computes several hashes, in a grid-stride loop.
template <class Ops>
inline constexpr bool has_hash_loop = Ops::is_lookup || Ops::hashes_per_thread > 1;

/// This block's share of `hash_count` hashes, in a grid-stride loop.
__device__ inline u32 count_block_hashes(u32 hash_count) {
  const u32 stride = gridDim.x * blockDim.x;
  const u32 remainder = hash_count % stride;
  const u32 offset = std::min(remainder, blockIdx.x * blockDim.x);
  return (hash_count / stride * blockDim.x) + std::min(remainder - offset, blockDim.x);
}

/// Lanes may exchange values, so those past the partition's end repeat its last hash.
template <std::size_t Size>
__device__ Words<Size> load_message(const StageLaunch& launch, u32 position) {
  const u32 index = launch.partition.get_hash_index(std::min(position, launch.get_end() - 1));
  if constexpr (Size == chain::header_words) {
    return concatenate_arrays(slice<Size - 1>(launch.header),
                              Words<1>{launch.header.back() + index});
  } else {
    return load_digest<Size>(launch.inputs, index);
  }
}

template <std::size_t Size>
__device__ void output_digest(const StageLaunch& launch, u32 position, const Words<Size>& digest) {
  if (position >= launch.get_end()) return;
  const u32 index = launch.partition.get_hash_index(position);
  if (launch.is_last) {
    launch.submit_digest(launch.header.back() + index, {slice<8>(digest)});
  } else if (Size < chain::digest_words && launch.is_in_place) {
    store_digest(launch.outputs, index, digest);
  } else {
    store_digest(launch.outputs, index, slice<chain::digest_words>(digest));
  }
}

/// Only `offset` is live during a hash. All else is derived from `launch` again, which keeps the
/// stages that need every register from spilling.
template <class Hash, std::size_t Size, class Ops>
__global__ void __launch_bounds__(Ops::block_threads, Ops::min_blocks_per_sm)
    stage_kernel(const StageLaunch launch, const Prepared<Hash, Size> hash) {
  const u32 begin = launch.partition.begin();
  u32 offset = begin + (blockIdx.x * blockDim.x);
  if (offset >= launch.get_end() ||
      !launch.claim_hashes(launch.is_last ? count_block_hashes(launch.get_end() - begin) : 0)) {
    return;
  }
  __shared__ typename Ops::Storage storage;
  const Ops ops{storage, launch};

#pragma unroll 1
  do {
    const auto digest = hash(load_message<Size>(launch, offset + threadIdx.x), ops);
    asm volatile("" : "+r"(offset) : : "memory");
    output_digest(launch, offset + threadIdx.x, digest);
    offset += gridDim.x * blockDim.x;
  } while (has_hash_loop<Ops> && offset < launch.get_end());
}

/// Searches lists of stages for the kernel of `key`.
struct StageFinder {
  StageKey key;
  StageKernel kernel{};

  /// Sets `kernel` if `key.stage` is one of `Stages`, which use `Ops`.
  template <class Ops, chain::Stage... Stages>
  void match_stages() {
    ((key.stage == Stages ? select_kernel<Ops, Stages>() : void()), ...);
  }

 private:
  template <class Ops, chain::Stage Which>
  void select_kernel() {
    static_assert(Ops::is_lookup == is_lookup_stage(Which));
    chain::visit_input<Which>(key.is_first, [&]<std::size_t Size>() {
      kernel = {reinterpret_cast<const void*>(stage_kernel<chain::StageHash<Which>, Size, Ops>),
                Ops::hashes_per_thread};
    });
  }
};

}  // namespace sluice::gpu
