#pragma once

#include "cuda/quantus/field.cuh"
#include "cuda/quantus/search_launch.hpp"

namespace sluice::gpu::quantus {

/// The partial rounds as specified, for GPUs without tensor cores.
struct IntegerPartialRounds {
  /// Applies the preceding full round's external layer and all partial rounds.
  __device__ static State apply(const State& sbox_outputs, const SearchLaunch& launch) {
    State state = apply_fast_external_layer(sbox_outputs);
    rolled_for<partial_round_count>([&](u32 round) {
      state[0] = evaluate_sbox(state[0], launch.addends.partial[round]);
      u128 sum = 0;
      static_for<0, state_width>([&]<std::size_t I>() { sum += state[state_width - 1 - I]; });
      constexpr u64 radix_squared = field::multiply(montgomery_radix, montgomery_radix);
      constexpr u64 offset = encode_addend(encode_addend(0));
      const u64 addend = montgomery_multiply(reduce_sum(sum), radix_squared, offset);
      static_for<0, state_width>([&]<std::size_t I>() {
        constexpr u64 factor = field::multiply(internal_diagonal[I], montgomery_radix);
        state[I] = montgomery_multiply(state[I], factor, addend);
      });
    });
    return state;
  }
};

}  // namespace sluice::gpu::quantus
