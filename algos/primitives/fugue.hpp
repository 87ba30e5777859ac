// Fugue, as first submitted to the SHA-3 contest.
#pragma once

#include "algos/primitives/aes.hpp"
#include "algos/primitives/hashing.hpp"

namespace sluice {

/// The S-box and the first column of the circulant (1 4 7 1). Row 0 is a word's highest byte.
inline constexpr auto fugue_table = aes::make_column_table<u32>({4, 7, 1, 1});

template <std::size_t Bits>
class Fugue {
  static constexpr bool is_wide = Bits == 512;
  static constexpr std::size_t size = is_wide ? 36 : 30;
  static constexpr std::size_t part_count = Bits / 128;

 public:
  using State = Words<size>;
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 19;

  static State initial() {
    const PortableOps ops;
    const State state = absorb({}, Words<1>{byteswap32(u32{Bits})}, ops);
    return concatenate_arrays(Words<size - (Bits / 32)>{},
                              compute_output(state, PortableOps::table<fugue_table>()));
  }

  template <std::size_t Size, class Ops>
  static SLUICE_HD State absorb(State s, const Words<Size>& words, const Ops& ops) {
    const auto table = ops.template table<fugue_table>();
    for_each_block<1>(words, [&](const Words<1>& word, u32) {
      s[is_wide ? 22 : 10] ^= s[0];
      s[8] ^= s[0] = byteswap32(word[0]);
      s[1] ^= s[24];
      if constexpr (is_wide) {
        s[4] ^= s[27];
        s[7] ^= s[30];
      }
      run_sub_rounds(s, table);
    });
    return s;
  }

  template <std::size_t Absorbed, std::size_t Size, class Ops>
  static SLUICE_HD auto finish(const State& state, const Words<Size>& rest, const Ops& ops) {
    const Words<2> length{0, byteswap32(u32{32 * (Absorbed + Size)})};
    return byteswap_words(compute_output(absorb(state, concatenate_arrays(rest, length), ops),
                                         ops.template table<fugue_table>()));
  }

 private:
  template <std::size_t Distance>
  static SLUICE_HD void rotate_state(State& s) {
    s = concatenate_arrays(slice<Distance, size - Distance>(s), slice<size - Distance>(s));
  }

  template <class Table>
  static SLUICE_HD void super_mix(State& s, const Table& table) {
    Words<4> columns;  // Each is rotated right by one byte.
    Words<4> rows{};   // Excludes the diagonal; last row first.
    static_for<0, 4>([&]<std::size_t Column>() {
      Words<4> entries;
      static_for<0, 4>([&]<std::size_t Byte>() {
        entries[Byte] = table.template look_up<Byte>(s[Column]);
        if constexpr (3 - Byte != Column) rows[Byte] ^= entries[Byte];
      });
      columns[Column] = sum_rotated_rows<Table>(entries);
    });
    static_for<0, 4>([&]<std::size_t Byte>() {
      rows[Byte] = rotr<8 * (Byte % stored_rotation_count<Table>)>(rows[Byte]);
    });
    rows = transpose_bytes(rows);
    // Row i rotates left by i columns, in steps of one and two.
    Words<4> rotated;
    static_for<0, 4>([&]<std::size_t J>() {
      rotated[J] = permute_bytes<0x2507>(columns[J], columns[(J + 1) % 4]);
    });
    static_for<0, 4>([&]<std::size_t J>() {
      s[J] = permute_bytes<0x3254>(rotated[J], rotated[(J + 2) % 4]) ^ rows[3 - J];
    });
  }

  /// Runs the sub-rounds that follow one input word.
  template <class Table>
  static SLUICE_HD void run_sub_rounds(State& s, const Table& table) {
    static_for<0, is_wide ? 4 : 2>([&]<std::size_t>() {
      rotate_state<3>(s);
      static_for<0, 3>([&]<std::size_t I>() {
        s[I] ^= s[4 + I];
        s[(size / 2) + I] ^= s[4 + I];
      });
      super_mix(s, table);
    });
  }

  /// XORs word 0 into word 4 and into the first word of each later part, or into the second word
  /// for parts 1 to Moved.
  template <std::size_t Moved>
  static SLUICE_HD void xor_first_word(State& s) {
    s[4] ^= s[0];
    static_for<1, part_count>([&]<std::size_t Part>() {
      s[(Part * size / part_count) + (Part <= Moved ? 1 : 0)] ^= s[0];
    });
  }

  template <class Table>
  static SLUICE_HD Words<Bits / 32> compute_output(State s, const Table& table) {
    rolled_for<is_wide ? 8 : 5>([&](u32) { run_sub_rounds(s, table); });
    rolled_for<13>([&](u32) {
      static_for<0, part_count>([&]<std::size_t Part>() {
        xor_first_word<Part>(s);
        rotate_state<(size / part_count) - (Part + 1 == part_count ? 1 : 0)>(s);
        super_mix(s, table);
      });
    });
    xor_first_word<0>(s);
    Words<Bits / 32> digest;
    static_for<0, Bits / 32>([&]<std::size_t I>() {
      digest[I] = s[(I / 4 * size / part_count) + (I % 4) + (I < 4 ? 1 : 0)];
    });
    return digest;
  }
};

}  // namespace sluice
