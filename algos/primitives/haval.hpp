// HAVAL, version 1, with 256 bits and five passes.
#pragma once

#include "algos/primitives/pi.hpp"

namespace sluice {

class Haval {
 public:
  static SLUICE_HD Words<8> initial() {
    constexpr Words<8> start = slice<8>(pi_fraction<136>);
    return start;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<8> finish(Words<8> chain, const Words<Size>& rest, const Math& /*math*/) {
    auto blocks = pad_message<32, 3>(rest, 0x01);
    blocks[blocks.size() - 3] = 0x40290000;  // Version, pass count and digest size.
    blocks[blocks.size() - 2] = 32 * (Absorbed + Size);
    for_each_block<32>(blocks, [&](const Words<32>& block, u32) {
      Words<8> t = chain;
      static_for<0, 160>([&]<std::size_t I>() {
        constexpr std::size_t word = I < 32 ? I : word_orders[I - 32];
        constexpr u32 constant = I < 32 ? 0 : pi_fraction<136>[I - 24];
        t = concatenate_arrays(
            Words<1>{rotr<7>(mix<I / 32>(t)) + rotr<11>(t[7]) + block[word] + constant},
            slice<7>(t));
      });
      static_for<0, 8>([&]<std::size_t I>() { chain[I] += t[I]; });
    });
    return chain;
  }

 private:
  /// The word orders of passes 2 to 5.
  static constexpr std::array<u8, 128> word_orders{
      5,  14, 26, 18, 11, 28, 7,  16, 0,  23, 20, 22, 1,  10, 4,  8,  30, 3,  21, 9,  17, 24,
      29, 6,  19, 12, 15, 13, 2,  25, 31, 27, 19, 9,  4,  20, 28, 17, 8,  22, 29, 14, 25, 12,
      24, 30, 16, 26, 31, 15, 7,  3,  1,  0,  18, 27, 13, 6,  21, 10, 23, 11, 5,  2,  24, 4,
      0,  14, 2,  7,  28, 23, 26, 6,  30, 20, 18, 25, 19, 3,  22, 11, 31, 21, 8,  27, 12, 9,
      1,  29, 5,  15, 17, 10, 16, 13, 27, 3,  21, 26, 17, 11, 20, 29, 19, 0,  12, 7,  13, 8,
      31, 10, 5,  9,  14, 30, 18, 6,  28, 24, 2,  23, 16, 22, 4,  1,  25, 15};

  template <std::size_t Pass>
  static SLUICE_HD u32 mix(const Words<8>& t) {
    // The indices in `t` of x6 to x0, one hex digit each.
    constexpr u32 order = std::array{0x3410526, 0x6210345, 0x2604315, 0x1532046, 0x2506431}[Pass];
    Words<7> x;
    static_for<0, 7>([&]<std::size_t I>() { x[I] = t[(order >> (4 * I)) & 7]; });
    const auto [x0, x1, x2, x3, x4, x5, x6] = x;
    if constexpr (Pass == 0) return choose(x1, x4, x0) ^ (x2 & x5) ^ (x3 & x6);
    if constexpr (Pass == 1)
      return choose(x2, (x1 & ~x3) ^ (x4 & x5) ^ x6, x0) ^ (x4 & (x1 ^ x5)) ^ (x3 & x5);
    if constexpr (Pass == 2) return choose(x3, (x1 & x2) ^ x6, x0) ^ (x1 & x4) ^ (x2 & x5);
    if constexpr (Pass == 3) {
      return choose(x4, (x5 & ~x2) ^ (x3 | x6) ^ x1, x0) ^ (x3 & ((x1 & x2) ^ x5 ^ x6)) ^ (x2 & x6);
    }
    return (x0 & ~((x1 & x2 & x3) ^ x5)) ^ (x1 & x4) ^ (x2 & x5) ^ (x3 & x6);
  }
};

}  // namespace sluice
