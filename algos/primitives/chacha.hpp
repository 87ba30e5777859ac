// The ChaCha core, with its sixteen words as the whole state.
#pragma once

#include "algos/primitives/blake_round.hpp"
#include "algos/primitives/loop_math.hpp"

namespace sluice {

template <int Rounds>
struct ChaCha {
  template <class Math>
  static SLUICE_HD Words<16> core(const Words<16>& input, const Math& math) {
    Words<16> x = input;
    rolled_for<Rounds / rounds_per_iteration<Math>>([&](u32) {
      static_for<0, 8 * rounds_per_iteration<Math>>([&]<std::size_t I>() {
        blake::step<blake::Rotations<16, 20, 24, 25>, I % 16>(x, 0U,
                                                              with_anchor(math, input[I % 16]));
      });
    });
    static_for<0, 16>([&]<std::size_t I>() { x[I] = math.add(x[I], input[I]); });
    return x;
  }
};

}  // namespace sluice
