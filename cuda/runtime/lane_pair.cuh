// Random accesses of 32 bytes. A thread moves at most 16, so two adjacent lanes share each, which
// makes it one memory request. All lanes of the warp must call these functions.
#pragma once

#include "cuda/runtime/vector_access.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {

/// Each lane of a pair requests the 32 bytes at `vectors + index`. Returns this lane's half of the
/// even lane's request, followed by its half of the odd lane's.
__device__ inline Words<8> load_pair_halves(const uint4* vectors, u32 index) {
  const auto load_half = [&](int lane) {
    return get_words(
        __ldcg(vectors + (threadIdx.x % 2) + __shfl_sync(full_warp_mask, index, lane, 2)));
  };
  return concatenate_arrays(load_half(0), load_half(1));
}

/// Converts values in the order of `load_pair_halves` to both halves of this lane's request.
template <class Value>
__device__ std::array<Value, 8> exchange_pair_halves(std::array<Value, 8> halves) {
  const bool is_odd = threadIdx.x % 2 != 0;
  static_for<0, 4>([&]<std::size_t I>() {
    const Value received = __shfl_xor_sync(full_warp_mask, is_odd ? halves[I] : halves[4 + I], 1);
    halves[I] = is_odd ? received : halves[I];
    halves[4 + I] = is_odd ? halves[4 + I] : received;
  });
  return halves;
}

/// Each lane of a pair writes `words` to the 32 bytes at `vectors + index`, or nothing if `index`
/// is `skip_index`.
__device__ inline void store_with_pair(uint4* vectors, u32 index, const Words<8>& words,
                                       u32 skip_index) {
  const Words<8> halves = exchange_pair_halves(words);
  static_for<0, 2>([&]<std::size_t Lane>() {
    const u32 lane_index = __shfl_sync(full_warp_mask, index, Lane, 2);
    if (lane_index != skip_index) vectors[lane_index + (threadIdx.x % 2)] = get_uint4<Lane>(halves);
  });
}

}  // namespace sluice::gpu
