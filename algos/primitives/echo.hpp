// ECHO-512, as in the SHA-3 contest's second round.
#pragma once

#include "algos/primitives/aes.hpp"
#include "algos/primitives/circuit.hpp"

namespace sluice {

class Echo {
 public:
  /// `message` must fit one block.
  template <std::size_t Size, class Ops>
  static SLUICE_HD Words<16> hash(const Words<Size>& message, const Ops& ops) {
    constexpr u32 bit_count = 32 * Size;
    const auto rounds = aes::make_rounds(ops);
    const Cells initial_cells = make_cells(message);

    // In the first round, the cells without message words are compile-time constants.
    Cells cells;
    static_for<0, 16>([&]<std::size_t I>() {
      if constexpr (I >= 8 && 4 * (I - 8) < Size) {
        cells[I] = substitute_cell(initial_cells[I], bit_count + I, rounds);
      } else {
        constexpr aes::Block constant_cell =
            substitute_cell(make_cells(Words<Size>{})[I], bit_count + I, ConstantRounds{});
        cells[I] = constant_cell;
      }
    });
    rolled_for<9>([&](u32 round) {
      cells = mix_cells(cells);
      static_for<0, 16>([&]<std::size_t I>() {
        cells[I] = substitute_cell(cells[I], bit_count + (16 * round) + 16 + I, rounds);
      });
    });
    cells = mix_cells(cells);

    Words<16> digest;
    static_for<0, 16>([&]<std::size_t I>() {
      digest[I] =
          (initial_cells[I / 4] ^ initial_cells[8 + (I / 4)] ^ cells[I / 4] ^ cells[8 + (I / 4)])
              .words[I % 4];
    });
    return digest;
  }

 private:
  /// A 4 x 4 grid, by columns.
  using Cells = std::array<aes::Block, 16>;
  using ConstantRounds = aes::Rounds<ConstantTable<aes::round_table>>;

  template <std::size_t Size>
  static SLUICE_HD constexpr Cells make_cells(const Words<Size>& message) {
    Words<32> block = pad_message<32, 5>(message);
    block[27] = 512 << 16;
    block[28] = 32 * Size;
    Cells cells{};
    static_for<0, 8>([&]<std::size_t I>() {
      cells[I] = {{512}};
      cells[8 + I] = {slice<4, 4 * I>(block)};
    });
    return cells;
  }

  template <class Aes>
  static SLUICE_HD constexpr aes::Block substitute_cell(const aes::Block& cell, u32 counter,
                                                        const Aes& aes) {
    return aes.round(aes.round(cell, {{counter}}), {});
  }

  /// Multiplies each byte by 2 in AES's field. Subtracting `signs` moves each byte's carry into its
  /// own lowest bit. That is bit 0 of the reduction by 0x1b, and the gate XORs in the rest, 0x1a.
  static SLUICE_HD u32 double_bytes(u32 bytes) {
    const u32 signs = replicate_byte_signs(bytes);
    return apply_gate<gate_a ^ (gate_b & gate_c)>((2 * bytes) - signs, signs, 0x1a1a1a1a);
  }

  /// AES's ShiftRows and MixColumns, with cells for bytes.
  static SLUICE_HD Cells mix_cells(const Cells& cells) {
    Cells next;
    static_for<0, 16>([&]<std::size_t I>() {
      constexpr std::size_t first = I / 4 * 4;
      const u32 a = cells[first].words[I % 4];
      const u32 b = cells[(first + 5) % 16].words[I % 4];
      const u32 c = cells[(first + 10) % 16].words[I % 4];
      const u32 d = cells[(first + 15) % 16].words[I % 4];
      const u32 doubled_ab = double_bytes(a ^ b);
      const u32 doubled_bc = double_bytes(b ^ c);
      const u32 doubled_cd = double_bytes(c ^ d);
      next[first].words[I % 4] = xor_three(doubled_ab, b, c ^ d);
      next[first + 1].words[I % 4] = xor_three(doubled_bc, a, c ^ d);
      next[first + 2].words[I % 4] = xor_three(doubled_cd, d, a ^ b);
      next[first + 3].words[I % 4] =
          xor_three(xor_three(doubled_ab, doubled_bc, doubled_cd), c, a ^ b);
    });
    return next;
  }
};

}  // namespace sluice
