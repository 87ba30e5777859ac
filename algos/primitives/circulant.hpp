// The round of Grøstl and Whirlpool: bytes are shifted, substituted, and mixed by a circulant.
#pragma once

#include "algos/primitives/hashing.hpp"
#include "algos/primitives/rotated_rows.hpp"

namespace sluice {

/// The entry for byte Byte of lane Lane, or 0 if WordMask excludes the 32-bit word that has it.
template <u32 WordMask, std::size_t Lane, std::size_t Byte, class State, class Table>
SLUICE_HD u64 look_up_masked(const State& state, const Table& table) {
  constexpr bool is_included = ((WordMask >> ((2 * Lane) + (Byte / 4))) & 1) != 0;
  return is_included ? table.template look_up<Byte>(state[Lane]) : 0;
}

/// Byte b of lane i comes from lane i + `Shift(b)`. `table` is for byte 0; the tables for the other
/// bytes are its rotations. The result is a sum over the input's bytes, of which only the 32-bit
/// words in the mask WordMask are included.
template <std::size_t (*Shift)(std::size_t), u32 WordMask = ~0U, std::size_t Lanes, class Table>
SLUICE_HD std::array<u64, Lanes> circulant_round(const std::array<u64, Lanes>& state,
                                                 const Table& table) {
  std::array<u64, Lanes> next{};
  static_for<0, Lanes>([&]<std::size_t Lane>() {
    // A rotation by 32 bits is free, so bytes b and b + 4 share one rotation.
    std::array<u64, 4> entries;
    static_for<0, 4>([&]<std::size_t Byte>() {
      constexpr std::size_t low_source = (Lane + Shift(Byte)) % Lanes;
      constexpr std::size_t high_source = (Lane + Shift(Byte + 4)) % Lanes;
      entries[Byte] = look_up_masked<WordMask, low_source, Byte>(state, table) ^
                      rotl<32>(look_up_masked<WordMask, high_source, Byte + 4>(state, table));
    });
    next[Lane] = sum_rotated_rows<Table>(entries);
  });
  return next;
}

}  // namespace sluice
