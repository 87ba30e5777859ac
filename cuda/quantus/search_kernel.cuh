#pragma once

#include "algos/quantus/sponge.hpp"
#include "cuda/quantus/field.cuh"
#include "cuda/quantus/search_launch.hpp"

namespace sluice::gpu::quantus {

/// Computes `earlier` before any use of `later`. The assembler moves nothing across a performance
/// event.
__device__ inline void order_instructions(u64& earlier, u64& later) {
  asm volatile("pmevent 0;" : "+l"(earlier), "+l"(later));
}

__device__ inline void evaluate_sboxes(State& state, const State& addends) {
  static_for<0, state_width>([&]<std::size_t I>() {
    // The carries of more than three interleaved S-boxes would overflow the predicate registers.
    if constexpr (I != 0 && I % 3 == 0) order_instructions(state[I - 1], state[I]);
    state[I] = evaluate_sbox(state[I], addends[I]);
  });
}

/// The most significant word of the digest.
template <class PartialRounds>
__device__ u32 compute_top_word(const SearchLaunch& launch, u64 nonce) {
  State state = multiply_by_external_matrix(make_counter_block(nonce));
  static_for<0, state_width>([&]<std::size_t I>() { state[I] += launch.first_sbox_input[I]; });
  SLUICE_KEEP_LOOP
  for (u32 round = 0;; ++round) {
    __syncthreads();  // Warps in lockstep share their instruction fetches and coefficient loads.
    evaluate_sboxes(state, launch.addends.full[round]);
    if (round == search_round_count - 1) break;
    if (round % full_round_count == (full_round_count / 2) - 1) {
      state = PartialRounds::apply(state, launch);
    } else {
      state = apply_fast_external_layer(state);
      if (round == full_round_count - 1) state = apply_fast_external_layer(state);
    }
  }
  // The compiler eliminates the other elements of the last layer.
  return byteswap32(get_low_word(apply_fast_external_layer(state)[0]));
}

/// Outputs only the nonces of candidates. All threads stay in the loop, for `mma` and the barriers.
template <class PartialRounds>
__global__ void __launch_bounds__(block_threads, 1) search_nonces(const SearchLaunch launch) {
  if (!launch.output.claim_tile(launch.nonces.count, launch.tile_nonces)) return;
  u64 nonce = launch.nonces.first + (u64{blockIdx.x} * launch.tile_nonces) + threadIdx.x;
  SLUICE_KEEP_LOOP
  for (u32 offset = 0; offset < launch.tile_nonces;
       offset += block_threads, nonce += block_threads) {
    if (compute_top_word<PartialRounds>(launch, nonce) <= launch.output.top_word_limit &&
        nonce - launch.nonces.first < launch.nonces.count) {
      launch.output.append_candidate(Candidate{nonce, 0, {}}, launch.output.candidates);
    }
  }
}

}  // namespace sluice::gpu::quantus
