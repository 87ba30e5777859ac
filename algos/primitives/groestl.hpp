// Grøstl, as in the SHA-3 contest's final round.
#pragma once

#include "algos/primitives/aes.hpp"
#include "algos/primitives/circulant.hpp"

namespace sluice {

/// SubBytes and MixBytes for row 0: the first column of the circulant (2 2 3 4 5 3 5 7).
inline constexpr auto groestl_table = aes::make_column_table<u64>({2, 7, 5, 3, 5, 4, 3, 2});

namespace groestl {

/// Each column has row 0 in its lowest byte.
template <std::size_t Bits>
using State = std::array<u64, Bits / 32>;

enum class Variant : u8 { p, q };

/// The permutation P or Q. Only the 32-bit words of its input in the mask VaryingWords depend on
/// the nonce, so the lookups of the others are precomputed, for PartialRoundCount rounds.
template <std::size_t Bits, Variant Which, u32 VaryingWords = ~0U, u32 PartialRoundCount = 0>
class Permutation {
 public:
  /// Ignores the words of `state` in VaryingWords.
  static Permutation from(State<Bits> state) {
    Permutation permutation;
    state = add_round_constant(state, 0);
    static_for<0, PartialRoundCount>([&]<std::size_t Round>() {
      constexpr PortableTable<groestl_table> table;
      permutation.constant_terms_[Round] = add_round_constant(
          circulant_round<get_shift, ~get_varying_words(Round)>(state, table), Round + 1);
      state = permutation.run_partial_round<Round>(state, table);
    });
    return permutation;
  }

  /// With IsTruncated the last round is unrolled, so that the compiler eliminates the lookups of
  /// unused columns.
  template <bool IsTruncated = false, class Table>
  SLUICE_HD State<Bits> apply(State<Bits> state, const Table& table) const {
    state = add_round_constant(state, 0);
    static_for<0, PartialRoundCount>(
        [&]<std::size_t Round>() { state = run_partial_round<Round>(state, table); });
    // An iteration adds the next round's constant, as a free operand of its three-input XORs.
    rolled_for<round_count - PartialRoundCount - (IsTruncated ? 1 : 0)>([&](u32 index) {
      state = add_round_constant(circulant_round<get_shift>(state, table),
                                 PartialRoundCount + index + 1);
    });
    if constexpr (IsTruncated) return circulant_round<get_shift>(state, table);
    return add_round_constant(state, round_count);
  }

  static constexpr std::size_t get_shift(std::size_t row) {
    if (Which == Variant::q) row = row < 4 ? (2 * row) + 1 : 2 * (row - 4);
    return row == 7 && Bits == 512 ? 11 : row;
  }

 private:
  static constexpr std::size_t column_count = Bits / 32;
  static constexpr u32 round_count = Bits == 512 ? 14 : 10;

  /// The mask of the words that depend on the nonce before round `round`.
  static constexpr u32 get_varying_words(std::size_t round) {
    if (round == 0) return VaryingWords;
    const u32 sources = get_varying_words(round - 1);
    u32 words = 0;
    for (std::size_t column = 0; column < column_count; ++column) {
      for (std::size_t row = 0; row < 8; ++row) {
        const std::size_t source = (2 * ((column + get_shift(row)) % column_count)) + (row / 4);
        if (((sources >> source) & 1) != 0) words |= 3U << (2 * column);
      }
    }
    return words;
  }

  static SLUICE_HD State<Bits> add_round_constant(State<Bits> state, u32 round) {
    static_for<0, column_count>([&]<std::size_t Column>() {
      state[Column] ^=
          Which == Variant::p ? (Column << 4) ^ round : ~(u64{Column} << 60) - (u64{round} << 56);
    });
    return state;
  }

  template <std::size_t Round, class Table>
  SLUICE_HD State<Bits> run_partial_round(const State<Bits>& state, const Table& table) const {
    return xor_arrays(circulant_round<get_shift, get_varying_words(Round)>(state, table),
                      constant_terms_[Round]);
  }

  std::array<State<Bits>, PartialRoundCount> constant_terms_{};
};

}  // namespace groestl

template <std::size_t Bits>
class Groestl {
  using State = groestl::State<Bits>;
  static constexpr std::size_t block_words = Bits / 16;

  template <u32 VaryingWords = ~0U, u32 PartialRoundCount = 0>
  struct Compression {
    groestl::Permutation<Bits, groestl::Variant::p, VaryingWords, PartialRoundCount> p;
    groestl::Permutation<Bits, groestl::Variant::q, VaryingWords, PartialRoundCount> q;

    static Compression from(const State& chain, const State& block) {
      return {decltype(p)::from(xor_arrays(chain, block)), decltype(q)::from(block)};
    }

    template <class Table>
    SLUICE_HD State apply(const State& chain, const State& block, const Table& table) const {
      const State sum = xor_arrays(chain, q.apply(block, table));
      return xor_arrays(sum, p.apply(xor_arrays(chain, block), table));
    }
  };

 public:
  template <std::size_t Size, class Ops>
  static SLUICE_HD auto hash(const Words<Size>& message, const Ops& ops) {
    const auto table = ops.template table<groestl_table>();
    State chain = get_initial_state();
    for_each_block<block_words>(add_padding(message), [&](const auto& block, u32) {
      chain = Compression<>{}.apply(chain, to_integers<u64, little>(block), table);
    });
    return finalize(chain, table);
  }

  /// For a message of one block. A header's nonce reaches nearly every column in two rounds, and a
  /// digest reaches all in one.
  template <std::size_t Size>
    requires(Size + 3 <= block_words)
  struct Midstate {
    std::conditional_t<Size == block_header::words, Compression<1U << (Size - 1), 2>,
                       Compression<(1U << Size) - 1, 1>>
        compression;

    static SLUICE_HD State get_block(const Words<Size>& message) {
      return to_integers<u64, little>(add_padding(message));
    }

    static Midstate from(const Words<Size>& message) {
      return {decltype(compression)::from(get_initial_state(), get_block(message))};
    }

    template <class Ops>
    SLUICE_HD auto operator()(const Words<Size>& message, const Ops& ops) const {
      const auto table = ops.template table<groestl_table>();
      return finalize(compression.apply(get_initial_state(), get_block(message), table), table);
    }
  };

 private:
  static SLUICE_HD State get_initial_state() {
    State state{};
    state.back() = byteswap64(Bits);
    return state;
  }

  template <std::size_t Size>
  static SLUICE_HD auto add_padding(const Words<Size>& message) {
    auto blocks = pad_message<block_words, 2>(message);
    blocks.back() = byteswap32(static_cast<u32>(blocks.size() / block_words));
    return blocks;
  }

  template <class Table>
  static SLUICE_HD auto finalize(const State& chain, const Table& table) {
    const State permuted =
        groestl::Permutation<Bits, groestl::Variant::p>{}.template apply<true>(chain, table);
    return as_words<little>(slice<Bits / 64, Bits / 64>(xor_arrays(chain, permuted)));
  }
};

}  // namespace sluice
