// Products with a circulant matrix by table lookups: the table of row r is that of row 0, rotated
// left by r bytes.
#pragma once

#include "algos/math.hpp"

namespace sluice {

/// A Table may store 2 or 4 rotations of each entry. Its `look_up<Byte>` then returns the entry
/// rotated left by `Byte % rotation_count` bytes.
template <class Table>
inline constexpr int stored_rotation_count = 1;

template <class Table>
  requires(Table::rotation_count > 1)
inline constexpr int stored_rotation_count<Table> = Table::rotation_count;

/// The XOR of the entries of rows 0 to 3, each rotated left by its row index in bytes.
/// `entries[r]` is the result of a Table's `look_up<r>`.
template <class Table, class Entry>
SLUICE_HD constexpr Entry sum_rotated_rows(const std::array<Entry, 4>& entries) {
  if constexpr (stored_rotation_count<Table> == 4) {
    return entries[0] ^ entries[1] ^ entries[2] ^ entries[3];
  } else if constexpr (stored_rotation_count<Table> == 2) {
    return entries[0] ^ entries[1] ^ rotl<16>(entries[2] ^ entries[3]);
  } else {
    return entries[0] ^ rotl<8>(entries[1]) ^ rotl<16>(entries[2]) ^ rotl<24>(entries[3]);
  }
}

}  // namespace sluice
