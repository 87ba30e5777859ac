// JH, as in the SHA-3 contest's final round, in its bit-sliced form.
#pragma once

#include "algos/primitives/circuit.hpp"

namespace sluice {
namespace jh {

/// Eight rows of 128 bits, in big-endian words. The even rows hold the four bits of 128 elements,
/// and the odd rows those of the other 128.
using State = std::array<u32, 32>;

inline constexpr std::size_t round_count = 42;

/// The specification's permutation P_d of Size elements.
template <class Element, std::size_t Size>
constexpr std::array<Element, Size> permute(const std::array<Element, Size>& elements) {
  std::array<Element, Size> result{};
  for (std::size_t i = 0; i < Size; ++i) {
    const std::size_t swapped = i ^ ((i >> 1) & 1);
    result[swapped % 2 == 0 ? swapped / 2 : (Size / 2 + swapped / 2) ^ 1] = elements[i];
  }
  return result;
}

/// Computes the next round constant by applying the round function R6 to `nibbles`.
constexpr std::array<u8, 64> compute_next_constant(std::array<u8, 64> nibbles) {
  constexpr std::array<u8, 16> sbox{9, 0, 4, 11, 13, 12, 3, 15, 1, 10, 2, 6, 7, 5, 8, 14};
  const auto multiply_by_two = [](u8 x) { return static_cast<u8>((x << 1) ^ ((x >> 3) * 0x13)); };
  for (std::size_t i = 0; i < nibbles.size(); i += 2) {
    nibbles[i + 1] = sbox[nibbles[i + 1]] ^ multiply_by_two(sbox[nibbles[i]]);
    nibbles[i] = sbox[nibbles[i]] ^ multiply_by_two(nibbles[i + 1]);
  }
  return permute(nibbles);
}

/// For each round, 128 bits for the even rows and 128 for the odd. The bit-sliced form uses a
/// cheaper permutation than the specification, so each constant bit is moved to its element's
/// position.
inline constexpr auto round_constants = [] {
  constexpr std::array<u64, 4> root_of_two{0x6a09e667f3bcc908, 0xb2fb1366ea957d3e,
                                           0x3adec17512775099, 0xda2f590b0667322a};
  std::array<u8, 64> constant{};
  for (std::size_t i = 0; i < 64; ++i)
    constant[i] = (root_of_two[i / 16] >> (60 - i % 16 * 4)) & 15;
  std::array<std::size_t, 256> positions{};
  for (std::size_t i = 0; i < 256; ++i) positions[i] = (i % 2 * 128) + (i / 2);

  std::array<std::array<u32, 8>, round_count> sliced{};
  for (std::size_t round = 0; round < round_count; ++round) {
    for (std::size_t i = 0; i < 256; ++i) {
      const u32 bit = (constant[i / 4] >> (3 - i % 4)) & 1;
      sliced[round][positions[i] / 32] |= bit << (31 - positions[i] % 32);
      if (positions[i] >= 128) positions[i] ^= std::size_t{1} << (round % 7);
    }
    positions = permute(positions);
    constant = compute_next_constant(constant);
  }
  return sliced;
}();

/// The S-boxes of an even and an odd element, then their linear transformation. The inputs of each
/// are its four bits, highest first, and the constant bit that selects one of the two S-boxes.
inline constexpr Circuit<10, 26, 8> substitution{
    {{{0x9a, 9, 7, 5},    {0x19, 10, 8, 7},   {0xd3, 7, 6, 5},    {0x39, 11, 10, 12},
      {0x63, 12, 9, 8},   {0x3a, 13, 14, 10}, {0x65, 4, 2, 0},    {0x34, 16, 3, 1},
      {0xa6, 17, 16, 2},  {0xa3, 18, 16, 1},  {0xa6, 19, 3, 1},   {0x6b, 20, 18, 16},
      {0x69, 21, 4, 3},   {0xb1, 13, 8, 6},   {0x96, 15, 22, 23}, {0xa6, 17, 19, 18},
      {0xc3, 24, 25, 2},  {0xa9, 25, 22, 16}, {0x86, 23, 11, 6},  {0xd2, 14, 10, 8},
      {0x96, 28, 29, 19}, {0x96, 27, 30, 20}, {0xe1, 25, 28, 11}, {0x96, 31, 30, 13},
      {0x96, 32, 33, 22}, {0x69, 33, 25, 19}}},
    {26, 31, 34, 35, 33, 24, 30, 32}};

/// Swaps neighbouring groups of Distance bits, if they are within `word`.
template <std::size_t Distance>
SLUICE_HD u32 swap_bit_groups(u32 word) {
  if constexpr (Distance < 8) {
    constexpr u32 lower = ~u32{0} / ((u32{1} << Distance) + 1);
    return apply_gate<choose(gate_c, gate_a, gate_b)>(word >> Distance, word << Distance, lower);
  } else if constexpr (Distance < 32) {
    return permute_bytes<Distance == 8 ? 0x2301 : 0x1032>(word, 0);
  } else {
    return word;
  }
}

/// A round that ends by swapping neighbouring groups of Distance bits in the odd rows.
template <std::size_t Distance>
SLUICE_HD State round(const State& state, const Words<8> constant) {
  State next{};
  static_for<0, 4>([&]<std::size_t W>() {
    const Words<8> slices = evaluate_circuit<substitution>(
        {state[W], state[8 + W], state[16 + W], state[24 + W], constant[W], state[4 + W],
         state[12 + W], state[20 + W], state[28 + W], constant[4 + W]});
    static_for<0, 4>([&]<std::size_t Slice>() {
      const u32 odd = swap_bit_groups<Distance>(slices[4 + Slice]);
      next[(8 * Slice) + W] = slices[Slice];
      next[(8 * Slice) + 4 + (W ^ (Distance / 32))] = odd;
    });
  });
  return next;
}

SLUICE_HD void compress(State& state, const std::array<u32, 16>& block) {
  static_for<0, 16>([&]<std::size_t I>() { state[I] ^= block[I]; });
  SLUICE_KEEP_LOOP
  for (std::size_t first = 0; first < round_count; first += 7) {
    static_for<0, 7>([&]<std::size_t I>() {
      state = round<std::size_t{1} << I>(state, get_runtime_table<round_constants>()[first + I]);
    });
  }
  static_for<0, 16>([&]<std::size_t I>() { state[16 + I] ^= block[I]; });
}

}  // namespace jh

template <std::size_t Bits>
struct Jh {
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 16;

  static SLUICE_HD jh::State initial() { return absorb({Bits << 16}, Words<16>{}, PortableMath{}); }

  template <std::size_t Size, class Math>
  static SLUICE_HD jh::State absorb(jh::State state, const Words<Size>& blocks,
                                    const Math& /*math*/) {
    for_each_block<16>(byteswap_words(blocks),
                       [&](const auto& block, u32) { jh::compress(state, block); });
    return state;
  }

  /// The padding is at least a block long.
  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(const jh::State& state, const Words<Size>& rest, const Math& math) {
    return byteswap_words(slice<Bits / 32, 32 - (Bits / 32)>(
        absorb(state, pad_with_length<16, 15, Absorbed>(rest), math)));
  }
};

}  // namespace sluice
