// The Salsa20 core.
#pragma once

#include "algos/primitives/loop_math.hpp"
#include "algos/words.hpp"

namespace sluice {

template <int Rounds>
struct Salsa {
  template <class Math>
  static SLUICE_HD constexpr Words<16> core(const Words<16>& input, const Math& math) {
    Words<16> x = input;
    constexpr std::size_t unroll_factor = Rounds <= 8 ? Rounds : rounds_per_iteration<Math>;
    rolled_for<Rounds / unroll_factor>([&](u32) {
      static_for<0, 4 * unroll_factor>(
          [&]<std::size_t I>() { quarter_round<I % 8>(x, with_anchor(math, input[I % 16])); });
    });
    static_for<0, 16>([&]<std::size_t I>() { x[I] = math.add(x[I], input[I]); });
    return x;
  }

 private:
  /// Quarters 0 to 3 process columns and 4 to 7 process rows, each starting at the diagonal.
  template <std::size_t Quarter, class Math>
  static SLUICE_HD constexpr void quarter_round(Words<16>& x, const Math& math) {
    const auto at = [&](std::size_t step) -> u32& {
      const std::size_t line = Quarter % 4;
      const std::size_t position = (line + step) % 4;
      return x[Quarter < 4 ? (4 * position) + line : (4 * line) + position];
    };
    at(1) ^= math.template rotr<32 - 7>(math.add(at(0), at(3)));
    at(2) ^= math.template rotr<32 - 9>(math.add(at(1), at(0)));
    at(3) ^= math.template rotr<32 - 13>(math.add(at(2), at(1)));
    at(0) ^= math.template rotr<32 - 18>(math.add(at(3), at(2)));
  }
};

}  // namespace sluice
