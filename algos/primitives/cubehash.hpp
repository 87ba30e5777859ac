// CubeHash16/32, as in the SHA-3 contest's second round.
#pragma once

#include "algos/primitives/hashing.hpp"
#include "algos/primitives/loop_math.hpp"

namespace sluice {

template <std::size_t Bits>
class CubeHash {
 public:
  using State = Words<32>;
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 16;

  static SLUICE_HD State initial() { return run_rounds<160>({Bits / 8, 32, 16}, PortableMath{}); }

  template <std::size_t Size, class Math>
  static SLUICE_HD State absorb(State state, const Words<Size>& blocks, const Math& math) {
    const auto absorb_block = [&](const auto& block, u32) {
      state = run_rounds<16>(xor_arrays(state, slice<32>(block)), math);
    };
    if constexpr (NeedsAnchors<Math>) {
      // In an outer loop, anchors cost register moves.
      for_each_block_unrolled<8>(blocks, absorb_block);
    } else {
      for_each_block<8>(blocks, absorb_block);
    }
    return state;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(State state, const Words<Size>& rest, const Math& math) {
    state = absorb(state, pad_message<8, 0>(rest), math);
    state.back() ^= 1;
    return slice<Bits / 32>(run_rounds<160>(state, math));
  }

 private:
  template <int Distance, std::size_t LowSwap, std::size_t HighSwap, class Math>
  static SLUICE_HD State half_round(const State& x, const Words<16>& anchors, const Math& math) {
    State next;
    static_for<0, 16>([&]<std::size_t I>() {
      const u32 sum = math.add(x[I], x[16 + I]);
      next[I] = with_anchor(math, anchors[I]).template rotr<32 - Distance>(x[I ^ LowSwap]) ^ sum;
      next[16 + (I ^ HighSwap)] = sum;
    });
    return next;
  }

  /// After an even number of rounds every word is back in its own register.
  template <u32 Rounds, class Math>
  static SLUICE_HD State run_rounds(const State& start, const Math& math) {
    State x = start;
    rolled_for<Rounds / rounds_per_iteration<Math>>([&](u32) {
      static_for<0, rounds_per_iteration<Math>>([&]<std::size_t Round>() {
        const Words<16> anchors = slice<16, Round % 2 * 16>(start);
        x = half_round<11, 4, 1>(half_round<7, 8, 2>(x, anchors, math), anchors, math);
      });
    });
    return x;
  }
};

}  // namespace sluice
