// SM3 (GB/T 32905-2016).
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {

class Sm3 {
 public:
  static SLUICE_HD Words<8> initial() {
    return {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600,
            0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<8> finish(Words<8> chain, const Words<Size>& rest, const Math& /*math*/) {
    for_each_block_unrolled<16>(
        pad_with_length<16, 2, Absorbed>(rest), [&](const auto& block, u32) {
          chain = xor_arrays(chain, encrypt(chain, slice<68>(byteswap_words(block))));
        });
    return byteswap_words(chain);
  }

 private:
  template <int First, int Second>
  static SLUICE_HD u32 xor_rotations(u32 x) {
    return x ^ rotl<First>(x) ^ rotl<Second>(x);
  }

  static SLUICE_HD Words<8> encrypt(Words<8> state, Words<68> w) {
    SLUICE_UNROLL_ON_GPU
    for (int j = 0; j < 64; ++j) {
      if (const int i = j + 4; i >= 16) {
        w[i] = xor_rotations<15, 23>(w[i - 16] ^ w[i - 9] ^ rotl<15>(w[i - 3])) ^
               rotl<7>(w[i - 13]) ^ w[i - 6];
      }
      const auto [a, b, c, d, e, f, g, h] = state;
      const bool is_early = j < 16;
      const u32 u = rotl<7>(rotl<12>(a) + e + std::rotl(is_early ? 0x79cc4519U : 0x7a879d8aU, j));
      const u32 new_a =
          (is_early ? a ^ b ^ c : majority(a, b, c)) + d + (u ^ rotl<12>(a)) + (w[j] ^ w[j + 4]);
      const u32 new_e =
          xor_rotations<9, 17>((is_early ? e ^ f ^ g : choose(e, f, g)) + h + u + w[j]);
      state = {new_a, a, rotl<9>(b), c, new_e, e, rotl<19>(f), g};
    }
    return state;
  }
};

}  // namespace sluice
