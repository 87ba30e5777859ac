// Hamsi-512, as in the SHA-3 contest's second round.
#pragma once

#include <string_view>

#include "algos/primitives/circuit.hpp"
#include "algos/primitives/hamsi_code.hpp"

namespace sluice {

namespace hamsi {

/// The S-box of inputs 0 to 3 XOR inputs 4 to 7, lowest bit first. Inputs 4 to 7 are round
/// constants, so the first gate does not use the integer pipe.
inline constexpr Circuit<8, 10, 4> substitution{{{{0x66, 7, 6, 4},
                                                  {0x69, 8, 2, 0},
                                                  {0x9f, 9, 4, 0},
                                                  {0x69, 10, 7, 3},
                                                  {0x69, 11, 5, 1},
                                                  {0x69, 12, 6, 2},
                                                  {0xa9, 12, 11, 9},
                                                  {0x63, 13, 12, 11},
                                                  {0x65, 14, 15, 11},
                                                  {0x59, 16, 14, 15}}},
                                                {13, 16, 17, 14}};

/// Two words of the expansion of one nibble of a block: [nibble][pair][value]. The sixteen values
/// cover each shared-memory bank once, so lookups have no bank conflicts.
inline constexpr auto expansions = [] {
  std::array<std::array<std::array<u64, 16>, 8>, 16> table{};
  for (std::size_t bit = 0; bit < 64; ++bit) {
    const auto even = to_integers<u64, little>(generator[bit / 2]);
    const auto odd =
        concatenate_arrays(slice<4, 4>(even), xor_arrays(slice<4>(even), slice<4, 4>(even)));
    const std::size_t weight = std::size_t{1} << (bit % 4);
    for (std::size_t pair = 0; pair < 8; ++pair) {
      auto& values = table[bit / 4][pair];
      for (std::size_t lower_bits = 0; lower_bits < weight; ++lower_bits)
        values[weight + lower_bits] = values[lower_bits] ^ (bit % 2 == 0 ? even : odd)[pair];
    }
  }
  return table;
}();

constexpr u32 get_constant(std::size_t word, bool is_last) {
  constexpr std::string_view halves =
      "0123120323103210123020313102210323010312102310323012312002310321";
  const Words<4> half_values =
      is_last ? Words<4>{0xcaf9, 0x639c, 0x0ff0, 0xf9c0} : Words<4>{0xff00, 0xf0f0, 0xcccc, 0xaaaa};
  return (half_values[halves[2 * word] - '0'] << 16) | half_values[halves[(2 * word) + 1] - '0'];
}

/// Serpent's linear transformation.
template <class Math>
SLUICE_HD void diffuse(u32& a, u32& b, u32& c, u32& d, const Math& math) {
  a = rotl<13>(a, math);
  c = rotl<3>(c, math);
  b = rotl<1>(b ^ a ^ c, math);
  d = rotl<7>(d ^ c ^ (a << 3), math);
  a = rotl<5>(a ^ b ^ d, math);
  c = rotl<22>(c ^ d ^ (b << 7), math);
}

template <bool IsLast, class Math>
SLUICE_HD void round(Words<32>& s, u32 round_index, const Math& math) {
  static_for<0, 8>([&]<std::size_t I>() {
    constexpr Words<4> constants{get_constant(I, IsLast), get_constant(8 + I, IsLast),
                                 get_constant(16 + I, IsLast), get_constant(24 + I, IsLast)};
    const Words<4> column = evaluate_circuit<substitution>(concatenate_arrays(
        Words<4>{s[I] ^ (I == 1 ? round_index : 0), s[8 + I], s[16 + I], s[24 + I]}, constants));
    static_for<0, 4>([&]<std::size_t Row>() { s[(8 * Row) + I] = column[Row]; });
  });
  static_for<0, 8>([&]<std::size_t I>() {
    diffuse(s[I], s[8 + ((I + 1) % 8)], s[16 + ((I + 2) % 8)], s[24 + ((I + 3) % 8)], math);
  });
  diffuse(s[0], s[2], s[5], s[7], math);
  diffuse(s[16], s[19], s[21], s[22], math);
  diffuse(s[9], s[11], s[12], s[14], math);
  diffuse(s[25], s[26], s[28], s[31], math);
}

template <bool IsLast, class Ops>
SLUICE_HD Words<16> compress(const Words<16>& chain, const Words<2>& block, const Ops& ops) {
  std::array<u64, 8> pairs{};
  static_for<0, 16>([&]<std::size_t Nibble>() {
    const u32 value = (block[Nibble / 8] >> (Nibble % 8 * 4)) & 15;
    const auto& table = ops.template get_table_copy<expansions>()[Nibble];
    static_for<0, 8>([&]<std::size_t Pair>() { pairs[Pair] ^= table[Pair][value]; });
  });
  const Words<16> expanded = as_words<little>(pairs);

  // `expanded` and `chain` alternate every two words; odd rows start with `chain`.
  Words<32> state;
  static_for<0, 32>([&]<std::size_t I>() {
    state[I] = ((I / 2) % 2 == (I / 8) % 2 ? expanded : chain)[(I / 4 * 2) + (I % 2)];
  });
  rolled_for<IsLast ? 12 : 6>([&](u32 round_index) { round<IsLast>(state, round_index, ops); });
  return xor_arrays(chain, concatenate_arrays(slice<8>(state), slice<8, 16>(state)));
}

}  // namespace hamsi

struct Hamsi {
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 18;

  static Words<16> initial() {
    constexpr auto address = "steelpark Arenberg 10, bus 2446, B-3001 Leuven-Heverlee, Belgium";
    return byteswap_words(load_le_words<16>(reinterpret_cast<const u8*>(address)));
  }

  template <std::size_t Size, class Ops>
  static SLUICE_HD Words<16> absorb(Words<16> chain, const Words<Size>& blocks, const Ops& ops) {
    for_each_block<2>(
        blocks, [&](const auto& block, u32) { chain = hamsi::compress<false>(chain, block, ops); });
    return chain;
  }

  template <std::size_t Absorbed, std::size_t Size, class Ops>
  static SLUICE_HD Words<16> finish(const Words<16>& chain, const Words<Size>& rest,
                                    const Ops& ops) {
    const Words<2> length{0, byteswap32(u32{32 * (Absorbed + Size)})};
    return byteswap_words(
        hamsi::compress<true>(absorb(chain, pad_message<2, 0>(rest), ops), length, ops));
  }
};

}  // namespace sluice
