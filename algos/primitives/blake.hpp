// BLAKE-256 and BLAKE-512, as in the SHA-3 contest's final round, and BLAKE2 (RFC 7693).
#pragma once

#include "algos/primitives/blake_round.hpp"
#include "algos/primitives/pi.hpp"
#include "algos/primitives/sha512.hpp"

namespace sluice {

namespace blake {

/// The initial state of SHA-256 or SHA-512, depending on Word.
template <class Word>
SLUICE_HD constexpr std::array<Word, 8> get_sha2_initial_state() {
  std::array<Word, 8> state{};
  static_for<0, 8>([&]<std::size_t I>() {
    constexpr u64 lane = sha512::initial_state[I];
    state[I] = static_cast<Word>(lane >> (64 - 8 * sizeof(Word)));
  });
  return state;
}

/// In a header, the first round's columns are nearly independent of the nonce. The compiler moves
/// their 32-bit additions out of the search loop only if they use PortableMath.
template <class Word, std::size_t Step, class Math>
SLUICE_HD decltype(auto) select_step_math(const Math& math) {
  return select_math<(sizeof(Word) == sizeof(u64) || Step >= 8)>(math);
}

}  // namespace blake

template <class Word, std::size_t Rounds>
class Blake {
  static constexpr bool is_wide = sizeof(Word) == sizeof(u64);
  static constexpr std::size_t block_words = is_wide ? 32 : 16;

 public:
  using State = std::array<Word, 8>;
  static constexpr std::size_t head_words = is_wide ? 0 : 16;

  static SLUICE_HD State initial() { return blake::get_sha2_initial_state<Word>(); }

  template <class Math>
  static SLUICE_HD State absorb(const State& state, const Words<block_words>& head,
                                const Math& math) {
    return compress(state, head, 32 * block_words, math);
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(State state, const Words<Size>& rest, const Math& math) {
    constexpr std::size_t length_words = block_words / 8;
    auto blocks = pad_with_length<block_words, length_words, Absorbed>(rest);
    blocks[blocks.size() - length_words - 1] |= 0x01000000;
    for_each_block<block_words>(blocks, [&](const auto& block, u32 index) {
      const std::size_t begin = index * block_words;
      const std::size_t end = Absorbed + std::min(+Size, begin + block_words);
      state = compress(state, block, begin < Size ? 32 * end : 0, math);
    });
    return as_words<big>(state);
  }

 private:
  using Rotations =
      std::conditional_t<is_wide, blake::Rotations<32, 25, 16, 11>, blake::Rotations32>;

  template <std::size_t I>
  static constexpr auto constant =
      static_cast<Word>(is_wide ? (u64{pi_fraction<32>[2 * I]} << 32) | pi_fraction<32>[(2 * I) + 1]
                                : pi_fraction<32>[I]);

  /// `bit_count` is the message length up to the end of this block, or 0 if the block has only
  /// padding.
  template <class Math>
  static SLUICE_HD State compress(const State& chain, const Words<block_words>& words,
                                  Word bit_count, const Math& math) {
    const auto block = to_integers<Word, big>(words);
    auto v = slice<16>(chain);
    static_for<0, 8>(
        [&]<std::size_t I>() { v[8 + I] = constant<I> ^ (I / 2 == 2 ? bit_count : 0); });
    static_for<0, 16 * Rounds>([&]<std::size_t I>() {
      constexpr std::size_t word = blake::get_word_index(I / 16, I % 16);
      constexpr Word mask = constant<blake::get_word_index(I / 16, (I % 16) ^ 1)>;
      blake::step<Rotations, I % 16>(v, block[word] ^ mask, blake::select_step_math<Word, I>(math));
    });
    return xor_arrays(chain, xor_arrays(slice<8>(v), slice<8, 8>(v)));
  }
};

using Blake256 = Blake<u32, 14>;
using Blake512 = Blake<u64, 16>;

/// BLAKE2s or BLAKE2b, with a 32-byte digest.
template <class Word>
class Blake2 {
  static constexpr bool is_wide = sizeof(Word) == sizeof(u64);
  static constexpr std::size_t block_words = is_wide ? 32 : 16;

 public:
  using State = std::array<Word, 8>;
  static constexpr std::size_t head_words = is_wide ? 0 : 16;

  /// If `key_bytes` is not 0, the caller absorbs the key as the first block.
  static SLUICE_HD State initial(u32 key_bytes = 0) {
    State state = blake::get_sha2_initial_state<Word>();
    state[0] ^= 0x01010020 | (key_bytes << 8);
    return state;
  }

  template <class Math>
  static SLUICE_HD State absorb(const State& state, const Words<block_words>& head,
                                const Math& math) {
    return compress(state, head, sizeof head, false, math);
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<8> finish(State state, const Words<Size>& rest, const Math& math) {
    const auto blocks = slice<divide_rounding_up(Size, block_words) * block_words>(rest);
    for_each_block_unrolled<block_words>(blocks, [&](const auto& block, u32 index) {
      const std::size_t end = std::min(+Size, (index + 1) * block_words);
      state = compress(state, block, 4 * (Absorbed + end), end == Size, math);
    });
    return slice<8>(as_words<little>(state));
  }

  /// `byte_count` is the message length up to the end of this block, without the zero padding.
  template <class Math>
  static SLUICE_HD State compress(const State& chain, const Words<block_words>& words,
                                  Word byte_count, bool is_last, const Math& math) {
    using Rotations = std::conditional_t<is_wide, blake::Rotations2b, blake::Rotations32>;
    const auto block = to_integers<Word, little>(words);
    auto v = concatenate_arrays(chain, blake::get_sha2_initial_state<Word>());
    v[12] ^= byte_count;
    if (is_last) v[14] = ~v[14];
    static_for<0, 16 * (is_wide ? 12 : 10)>([&]<std::size_t I>() {
      constexpr std::size_t word = blake::get_word_index(I / 16, I % 16);
      blake::step<Rotations, I % 16>(v, block[word], blake::select_step_math<Word, I>(math));
    });
    return xor_arrays(chain, xor_arrays(slice<8>(v), slice<8, 8>(v)));
  }
};

using Blake2s = Blake2<u32>;
using Blake2b = Blake2<u64>;

}  // namespace sluice
