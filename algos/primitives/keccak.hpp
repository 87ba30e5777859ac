// Keccak-f[1600] and its sponge (FIPS 202), and Keccak-f[800].
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {
namespace keccak {

/// Lane (x, y) is at x + 5y.
using State = std::array<u64, 25>;

inline constexpr std::array<u64, 24> round_constants = [] {
  std::array<u64, 24> constants{};
  u32 shift_register = 1;
  for (u64& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= u64{shift_register & 1} << ((1 << j) - 1);
      shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
    }
  }
  return constants;
}();

/// The index to which the step pi moves `lane`.
constexpr std::size_t get_destination(std::size_t lane) {
  return (lane / 5) + (5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5));
}

/// The distance by which the step rho rotates `lane`.
constexpr int get_rotation(std::size_t lane) {
  int step_count = 0;
  for (std::size_t index = 1; lane != 0 && index != lane; index = get_destination(index))
    ++step_count;
  return lane == 0 ? 0 : (step_count + 1) * (step_count + 2) / 2 % 64;
}

template <class Word, class Math = PortableMath>
SLUICE_HD void round(std::array<Word, 25>& state, u64 constant, const Math& math = {}) {
  std::array<Word, 5> parity{};
  static_for<0, 25>([&]<std::size_t Lane>() { parity[Lane % 5] ^= state[Lane]; });

  std::array<Word, 25> permuted;
  static_for<0, 25>([&]<std::size_t Lane>() {
    constexpr std::size_t destination = get_destination(Lane);
    constexpr int distance = get_rotation(Lane);
    permuted[destination] = rotl<distance>(
        state[Lane] ^ parity[(Lane + 4) % 5] ^ rotl<1>(parity[(Lane + 1) % 5], math), math);
  });
  static_for<0, 25>([&]<std::size_t Lane>() {
    constexpr std::size_t row = Lane - (Lane % 5);
    state[Lane] =
        permuted[Lane] ^ (~permuted[row + ((Lane + 1) % 5)] & permuted[row + ((Lane + 2) % 5)]);
  });
  state[0] ^= static_cast<Word>(constant);
}

/// The first and last rounds are peeled, so that the compiler eliminates constant and unused lanes.
template <class Word, class Math = PortableMath>
SLUICE_HD void permute(std::array<Word, 25>& state, const Math& math = {}) {
  constexpr u32 round_count = sizeof(Word) == sizeof(u64) ? 24 : 22;
  constexpr u64 first = round_constants.front();
  constexpr u64 last = round_constants[round_count - 1];
  round(state, first);
  rolled_for<(round_count / 2) - 1>([&](u32 pair) {
    round(state, get_runtime_table<round_constants>()[(2 * pair) + 1], math);
    round(state, get_runtime_table<round_constants>()[(2 * pair) + 2], math);
  });
  round(state, last);
}

}  // namespace keccak

/// Marker, the first padding byte, is 1 in the original submission and 6 in SHA-3.
template <std::size_t Bits, u32 Marker = 1>
struct Keccak {
  static constexpr std::size_t block_words = 50 - (Bits / 16);
  static constexpr std::size_t head_words = block_words < block_header::words ? block_words : 0;
  static constexpr u32 marker = Marker;
  static constexpr u32 end_marker = 0x80000000;  ///< In the last word.

  static SLUICE_HD keccak::State initial() { return {}; }

  template <class Math>
  static SLUICE_HD keccak::State absorb(keccak::State state, const Words<block_words>& block,
                                        const Math& math) {
    state = xor_arrays(state, slice<25>(to_integers<u64, little>(block)));
    keccak::permute(state, math);
    return state;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(keccak::State state, const Words<Size>& rest, const Math& math) {
    auto blocks = pad_message<block_words, 0>(rest, marker);
    blocks.back() |= end_marker;
    for_each_block<block_words>(
        blocks, [&](const auto& block, u32) { state = absorb(state, block, math); });
    return slice<Bits / 32>(as_words<little>(state));
  }
};

}  // namespace sluice
