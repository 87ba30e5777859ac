#pragma once

#include "algos/primitives/circuit.hpp"
#include "cuda/pearl/kernels.hpp"

namespace sluice::gpu::pearl {

/// One thread's tile.
using Accumulators = Words<search::tile_size>;

/// The xor of Count accumulators from index First, as a tree of three-input operations. The
/// compiler would turn `^` operators into a chain, whose latency is longer.
template <u32 First = 0, u32 Count = search::tile_size>
__device__ __forceinline__ u32 xor_accumulators(const Accumulators& accumulators) {
  if constexpr (Count == 1) {
    return accumulators[First];
  } else if constexpr (Count % 2 == 0) {
    return accumulators[First] ^ xor_accumulators<First + 1, Count - 1>(accumulators);
  } else {
    constexpr u32 third = (Count / 3) | 1;  // An odd count needs no two-input operation.
    return xor_three(xor_accumulators<First, third>(accumulators),
                     xor_accumulators<First + third, third>(accumulators),
                     xor_accumulators<First + (2 * third), Count - (2 * third)>(accumulators));
  }
}

}  // namespace sluice::gpu::pearl
