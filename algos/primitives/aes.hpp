// The AES round and key schedule (FIPS 197), and the field that they are built on.
#pragma once

#include <array>
#include <bit>

#include "algos/ops.hpp"
#include "algos/primitives/rotated_rows.hpp"

namespace sluice::aes {

/// x^8 + x^4 + x^3 + x + 1.
inline constexpr u32 polynomial = 0x11b;

/// Multiplies in GF(2^8).
constexpr u8 multiply(u8 left, u8 right, u32 modulus = polynomial) {
  u32 product = 0;
  for (int bit = 7; bit >= 0; --bit) {
    product = (product << 1) ^ ((product >> 7) * modulus) ^ (((right >> bit) & 1U) * left);
  }
  return static_cast<u8>(product);
}

inline constexpr std::array<u8, 256> sbox = [] {
  // The powers of 3 and of its inverse, 0xf6, enumerate each field element with its inverse.
  std::array<u8, 256> box{0x63};
  u8 value = 1;
  u8 inverse = 1;
  do {
    box[value] = 0x63;
    for (int distance = 0; distance < 5; ++distance) box[value] ^= std::rotl(inverse, distance);
    value = multiply(value, 3);
    inverse = multiply(inverse, 0xf6);
  } while (value != 1);
  return box;
}();

/// For each byte, its S-box image times a matrix column whose first row is in the lowest byte.
template <class Column>
constexpr std::array<Column, 256> make_column_table(const std::array<u8, sizeof(Column)>& factors,
                                                    const std::array<u8, 256>& box = sbox,
                                                    u32 modulus = polynomial) {
  std::array<Column, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t row = 0; row < factors.size(); ++row) {
      table[byte] |= Column{multiply(box[byte], factors[row], modulus)} << (8 * row);
    }
  }
  return table;
}

/// SubBytes and MixColumns for row 0. The other rows' tables are its rotations.
inline constexpr auto round_table = make_column_table<u32>({2, 1, 1, 3});

/// Sixteen bytes, as four little-endian columns or two halves.
struct alignas(16) Block {
  std::array<u32, 4> words;

  static SLUICE_HD constexpr Block from_halves(u64 low, u64 high) {
    return {{static_cast<u32>(low), static_cast<u32>(low >> 32), static_cast<u32>(high),
             static_cast<u32>(high >> 32)}};
  }

  SLUICE_HD constexpr u64 low() const { return words[0] | (u64{words[1]} << 32); }
  SLUICE_HD constexpr u64 high() const { return words[2] | (u64{words[3]} << 32); }

  friend SLUICE_HD constexpr Block operator^(const Block& left, const Block& right) {
    return from_halves(left.low() ^ right.low(), left.high() ^ right.high());
  }
};

/// Encryption rounds by table lookups.
template <class Table>
struct Rounds {
  Table table;

  /// One column of a round's result, before the key.
  template <std::size_t Column>
  SLUICE_HD constexpr u32 column(const Block& block) const {
    return sum_rotated_rows<Table, u32>({table.template look_up<0>(block.words[Column]),
                                         table.template look_up<1>(block.words[(Column + 1) % 4]),
                                         table.template look_up<2>(block.words[(Column + 2) % 4]),
                                         table.template look_up<3>(block.words[(Column + 3) % 4])});
  }

  SLUICE_HD constexpr Block round(const Block& block, const Block& key) const {
    Block result{};
    static_for<0, 4>([&]<std::size_t I>() { result.words[I] = column<I>(block) ^ key.words[I]; });
    return result;
  }
};

template <class Ops>
SLUICE_HD auto make_rounds(const Ops& ops) {
  const auto table = ops.template table<round_table>();
  return Rounds<decltype(table)>{table};
}

/// The first Count round keys of AES-256.
template <std::size_t Count>
SLUICE_HD std::array<Block, Count> expand_key(const Block& first_half, const Block& second_half) {
  std::array<Block, Count> keys{first_half, second_half};
  static_for<2, Count>([&]<std::size_t I>() {
    const u32 last = keys[I - 1].words[3];
    u32 word = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      word |= u32{get_runtime_table<sbox>()[(last >> shift) & 0xff]} << shift;
    }
    if constexpr (I % 2 == 0) word = std::rotr(word, 8) ^ (1U << (I / 2 - 1));
    static_for<0, 4>([&]<std::size_t J>() { keys[I].words[J] = word ^= keys[I - 2].words[J]; });
  });
  return keys;
}

}  // namespace sluice::aes
