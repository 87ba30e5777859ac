// Shabal-512.
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {

class Shabal {
 public:
  struct State {
    Words<12> a;
    Words<16> b;
    Words<16> c;
  };
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 16;

  static State initial() {
    Words<32> prefix;
    for (u32 i = 0; i < prefix.size(); ++i) prefix[i] = 512 + i;
    State state{};
    for_each_block<16>(
        prefix, [&](const auto& block, u32 index) { compress(state, block, u64{index} - 1); });
    return state;
  }

  template <class Math>
  static SLUICE_HD State absorb(State state, const Words<16>& head, const Math& /*math*/) {
    compress(state, head, 1);
    return state;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<16> finish(State state, const Words<Size>& rest, const Math& /*math*/) {
    const auto blocks = pad_message<16, 0>(rest);
    for_each_block_unrolled<16>(blocks, [&](const auto& block, u32 index) {
      const u32 repeat_count = index == Size / 16 ? 4 : 1;
      SLUICE_KEEP_LOOP
      for (u32 i = 0; i < repeat_count; ++i) compress(state, block, (Absorbed / 16) + index + 1);
    });
    return state.c;
  }

 private:
  static SLUICE_HD void compress(State& state, const Words<16>& m, u64 block_counter) {
    Words<12>& a = state.a;
    Words<16> b;
    const Words<16> c = state.c;
    static_for<0, 16>([&]<std::size_t I>() { b[I] = rotl<17>(state.b[I] + m[I]); });
    a[0] ^= static_cast<u32>(block_counter);
    a[1] ^= static_cast<u32>(block_counter >> 32);
    static_for<0, 48>([&]<std::size_t T>() {
      u32& word = a[T % 12];
      word = (3 * (word ^ (5 * rotl<15>(a[(T + 11) % 12])) ^ c[(56 - T) % 16])) ^ b[(T + 13) % 16] ^
             (b[(T + 9) % 16] & ~b[(T + 6) % 16]) ^ m[T % 16];
      b[T % 16] = ~(rotl<1>(b[T % 16]) ^ word);
    });
    static_for<0, 36>([&]<std::size_t T>() { a[T % 12] += c[(T + 3) % 16]; });
    static_for<0, 16>([&]<std::size_t I>() { state.b[I] = c[I] - m[I]; });
    state.c = b;
  }
};

}  // namespace sluice
