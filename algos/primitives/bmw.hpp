// Blue Midnight Wish, as in the SHA-3 contest's second round.
#pragma once

#include <string_view>

#include "algos/primitives/hashing.hpp"

namespace sluice {

namespace bmw {

/// Selects terms of the expansion by the words of the block that they depend on. `words` and
/// `dependencies` are masks with a bit for each word.
struct TermFilter {
  u32 words;
  bool selects_dependent;  ///< Else it selects the terms that depend on none of `words`.

  constexpr bool selects(u32 dependencies) const {
    return ((dependencies & words) != 0) == selects_dependent;
  }
};

inline constexpr u32 all_words = 0xffff;

/// The signed sums for the first sixteen expanded words: five terms each, by hex index.
inline constexpr std::string_view sums =
    "+5-7+a+d+e+6-8+b+e-f+0+7+9-c+f+0-1+8-a+d+1+2+9-b-e+3-2+a-c+f+4-0-3-b+d+1-4-5-c-e"
    "+2-5-6+d-f+0-3+6-7+e+8-1-4-7+f+8-0-2-5+9+1+3-6-9+a+2+4+7+a+b+3-5+8-b-c+c-4-6-9+d";

constexpr std::size_t get_term_word(std::size_t term) {
  return std::string_view{"0123456789abcdef"}.find(sums[(2 * term) + 1]);
}

/// The words of the block that expanded word `index` depends on.
constexpr u32 get_dependencies(std::size_t index) {
  if (index >= 16) return all_words;
  u32 words = 0;
  for (std::size_t term = 5 * index; term < 5 * (index + 1); ++term)
    words |= 1U << get_term_word(term);
  return words;
}

}  // namespace bmw

template <class Word>
class Bmw {
  static constexpr bool is_wide = sizeof(Word) == sizeof(u64);
  static constexpr std::size_t block_words = is_wide ? 32 : 16;

  using State = std::array<Word, 16>;
  using Expanded = std::array<Word, 32>;

 public:
  template <std::size_t Size, class Math>
  static SLUICE_HD auto hash(const Words<Size>& message, const Math& math) {
    State state = get_initial_state();
    for_each_block_unrolled<block_words>(add_padding(message), [&](const auto& block, u32) {
      state = compress(state, to_integers<Word, little>(block), math);
    });
    return finalize(state, math);
  }

  /// The nonce is in one word of the last block, on which most terms of its expansion do not
  /// depend.
  template <std::size_t Size>
    requires(Size == block_header::words)
  struct Midstate {
    using Header = Words<Size>;
    static constexpr u32 nonce_mask = 1U << ((Size - 1) * sizeof(u32) / sizeof(Word) % 16);
    static constexpr std::size_t last_block = Size / block_words;

    template <std::size_t Index>
    static SLUICE_HD State get_block(const Header& header) {
      return to_integers<Word, little>(
          slice<block_words, Index * block_words>(add_padding(header)));
    }

    State chain;
    Expanded constant_terms;

    static Midstate from(const Header& header) {
      const State chain = is_wide
                              ? get_initial_state()
                              : compress(get_initial_state(), get_block<0>(header), PortableMath{});
      return {chain, add_terms<bmw::TermFilter{nonce_mask, false}>(
                         {}, chain, get_block<last_block>(header), PortableMath{})};
    }

    template <class Math>
    SLUICE_HD auto operator()(const Header& header, const Math& math) const {
      const State block = get_block<last_block>(header);
      return finalize(
          fold(add_terms<bmw::TermFilter{nonce_mask, true}>(constant_terms, chain, block, math),
               block),
          math);
    }
  };

 private:
  /// The initial state consists of consecutive byte values.
  static SLUICE_HD State get_initial_state() {
    constexpr Word ones = ~Word{0} / 255;
    constexpr auto first = static_cast<Word>(is_wide ? 0x8081828384858687 : 0x40414243);
    return make_sequence(first, ones * Word{sizeof(Word)});
  }

  template <std::size_t Size>
  static SLUICE_HD auto add_padding(const Words<Size>& message) {
    auto blocks = pad_message<block_words, 2>(message);
    blocks[blocks.size() - 2] = 32 * Size;
    return blocks;
  }

  template <class Math>
  static SLUICE_HD auto finalize(const State& state, const Math& math) {
    return as_words<little>(slice<8, 8>(
        compress(make_sequence(static_cast<Word>(0xaaaaaaaaaaaaaaa0), 1), state, math)));
  }

  static SLUICE_HD State make_sequence(Word first, Word step) {
    State state;
    static_for<0, 16>([&]<std::size_t I>() { state[I] = first + (Word{I} * step); });
    return state;
  }

  template <std::size_t Index, class Math>
  static SLUICE_HD Word s(Word x, const Math& math) {
    constexpr std::array<std::array<int, 6>, 4> shifts{{{1, 3, 4, 19, 4, 37},
                                                        {1, 2, 8, 23, 13, 43},
                                                        {2, 1, 12, 25, 19, 53},
                                                        {2, 2, 15, 29, 28, 59}}};
    if constexpr (Index >= 4) {
      return x ^ (x >> (Index - 3));
    } else {
      constexpr auto distances = shifts[Index];
      return (x >> distances[0]) ^ (x << distances[1]) ^ rotl<distances[is_wide ? 4 : 2]>(x, math) ^
             rotl<distances[is_wide ? 5 : 3]>(x, math);
    }
  }

  /// Shifts `x` left by Bits, or right if Bits is negative.
  template <int Bits>
  static SLUICE_HD Word shift_signed(Word x) {
    return x << std::max(+Bits, 0) >> std::max(-Bits, 0);
  }

  template <std::size_t J, bmw::TermFilter Filter>
  static SLUICE_HD Word add_signed_sum(Word sum, const State& mixed) {
    static_for<5 * J, (5 * J) + 5>([&]<std::size_t Term>() {
      constexpr std::size_t index = bmw::get_term_word(Term);
      constexpr bool is_added = bmw::sums[2 * Term] == '+';
      if constexpr (Filter.selects(1U << index))
        sum = is_added ? sum + mixed[index] : sum - mixed[index];
    });
    return sum;
  }

  /// The contribution of expanded word J + Term to word J + 16.
  template <std::size_t J, std::size_t Term, class Math>
  static SLUICE_HD Word compute_term(Word x, const Math& math) {
    constexpr std::array rotations = is_wide ? std::array{5, 11, 27, 32, 37, 43, 53, 0}
                                             : std::array{3, 7, 13, 16, 19, 23, 27, 0};
    if constexpr (J < 2) return s<(Term + 1) % 4>(x, math);
    if constexpr (Term >= 14) return s<Term - 10>(x, math);
    return Term % 2 == 0 ? x : rotl<rotations[Term / 2]>(x, math);
  }

  /// Adds the terms that Filter selects to the expansion `q`. A word is complete once all of its
  /// terms are added; until then, each of the first sixteen is only a part of its signed sum.
  template <bmw::TermFilter Filter, class Math>
  static SLUICE_HD Expanded add_terms(Expanded q, const State& chain, const State& block,
                                      const Math& math) {
    const State mixed = xor_arrays(chain, block);
    State rotated;
    Expanded selected{};  // The complete words whose terms Filter selects, and else zeros.
    static_for<0, 16>([&]<std::size_t J>() {
      q[J] = add_signed_sum<J, Filter>(q[J], mixed);
      if constexpr (Filter.selects(bmw::get_dependencies(J)))
        selected[J] = q[J] = s<J % 5>(q[J], math) + chain[(J + 1) % 16];
      rotated[J] = rotl<J + 1>(block[J]);
    });
    // Running sums: words J and J + 2 share six of seven terms.
    std::array<Word, 2> unrotated_sums{};
    static_for<0, 16>([&]<std::size_t J>() {
      constexpr auto constant = static_cast<Word>((16 + J) * (~Word{0} / 48));
      Word& sum = q[16 + J];
      if constexpr (Filter.selects((1U << J) | (1U << ((J + 3) % 16)) | (1U << ((J + 10) % 16)))) {
        sum += (rotated[J] + rotated[(J + 3) % 16] - rotated[(J + 10) % 16] + constant) ^
               chain[(J + 7) % 16];
      }
      if constexpr (J >= 4) unrotated_sums[J % 2] += selected[J + 12] - selected[J - 2];
      static_for<0, 16>([&]<std::size_t Term>() {
        if constexpr (J >= 2 && Term % 2 == 0 && Term != 14) {
          if constexpr (J < 4) unrotated_sums[J % 2] += selected[J + Term];
        } else if constexpr (Filter.selects(bmw::get_dependencies(J + Term))) {
          sum += compute_term<J, Term>(q[J + Term], math);
        }
      });
      sum += unrotated_sums[J % 2];
      if constexpr (Filter.selects_dependent) selected[16 + J] = sum;
    });
    return q;
  }

  template <class Math>
  static SLUICE_HD State compress(const State& chain, const State& block, const Math& math) {
    return fold(add_terms<bmw::TermFilter{bmw::all_words, true}>({}, chain, block, math), block);
  }

  static SLUICE_HD State fold(const Expanded& q, const State& block) {
    Word xl = 0;
    static_for<16, 24>([&]<std::size_t I>() { xl ^= q[I]; });
    Word xh = xl;
    static_for<24, 32>([&]<std::size_t I>() { xh ^= q[I]; });

    State next;
    static_for<0, 8>([&]<std::size_t I>() {
      constexpr int xh_shift = std::array{5, -7, -5, -1, -3, 6, -4, -11}[I];
      constexpr int q_shift = std::array{-5, 8, 5, 5, 0, -6, 6, 2}[I];
      next[I] = (shift_signed<xh_shift>(xh) ^ shift_signed<q_shift>(q[16 + I]) ^ block[I]) +
                (xl ^ q[24 + I] ^ q[I]);
    });
    static_for<0, 8>([&]<std::size_t I>() {
      constexpr int xl_shift = std::array{8, -6, 6, 4, -3, -4, -7, -2}[I];
      next[8 + I] = rotl<9 + I>(next[(I + 4) % 8]) + (xh ^ q[24 + I] ^ block[8 + I]) +
                    (shift_signed<xl_shift>(xl) ^ q[16 + ((I + 7) % 8)] ^ q[8 + I]);
    });
    return next;
  }
};

}  // namespace sluice
