// The common interface of the hash functions in this directory. Each is a type with either
//
//   hash(message, ops), or
//   initial(), and finish<Absorbed>(state, rest, ops), where `state` has absorbed Absorbed words.
//
// The second form may also have `head_words` and absorb(state, head, ops), if the first
// `head_words` words of a header are whole blocks; and `has_costly_init`, if the CPU should
// precompute initial(). A hash that can precompute more for some message sizes has a
// `Midstate<Size>`, with the interface of `Prepared`.
#pragma once

#include "algos/block_header.hpp"
#include "algos/ops.hpp"
#include "algos/words.hpp"

namespace sluice {

/// Returns `message`, the `marker` byte, and at least Tail zero words up to a multiple of Block
/// words.
template <std::size_t Block, std::size_t Tail, std::size_t Size>
SLUICE_HD constexpr auto pad_message(const Words<Size>& message, u32 marker = 0x80) {
  auto blocks = slice<divide_rounding_up(Size + 1 + Tail, Block) * Block>(message);
  blocks[Size] = marker;
  return blocks;
}

/// Like `pad_message`, but ends in the big-endian bit length of Absorbed + Size words.
template <std::size_t Block, std::size_t Tail, std::size_t Absorbed, std::size_t Size>
SLUICE_HD constexpr auto pad_with_length(const Words<Size>& message) {
  auto blocks = pad_message<Block, Tail>(message);
  blocks.back() = byteswap32(u32{32 * (Absorbed + Size)});
  return blocks;
}

/// Calls `body(block, index)` in a loop. Each iteration shifts `blocks` to the front, because
/// registers cannot be indexed at run time.
template <std::size_t Block, std::size_t Size, class Body>
SLUICE_HD constexpr void for_each_block(Words<Size> blocks, const Body& body) {
  static_assert(Size % Block == 0);
  rolled_for<Size / Block>([&](u32 index) {
    body(slice<Block>(blocks), index);
    blocks = slice<Size, Block>(blocks);
  });
}

/// Like `for_each_block`, but unrolled, so that the compiler can constant-fold the padding.
template <std::size_t Block, std::size_t Size, class Body>
SLUICE_HD constexpr void for_each_block_unrolled(const Words<Size>& blocks, const Body& body) {
  static_assert(Size % Block == 0);
  static_for<0, Size / Block>(
      [&]<std::size_t I>() { body(slice<Block, I * Block>(blocks), u32{I}); });
}

template <class Hash, std::size_t Size, class Ops>
SLUICE_HD auto compute_hash(const Words<Size>& message, const Ops& ops) {
  if constexpr (requires { Hash::initial(); }) {
    return Hash::template finish<0>(Hash::initial(), message, ops);
  } else {
    return Hash::hash(message, ops);
  }
}

/// A hash of Size words, with the work that is independent of the last word precomputed.
template <class Hash, std::size_t Size>
struct Prepared {
  static Prepared from(const Words<Size>& /*message*/) { return {}; }

  template <class Ops>
  SLUICE_HD auto operator()(const Words<Size>& message, const Ops& ops) const {
    return compute_hash<Hash>(message, ops);
  }
};

/// Only a block header has words that are the same for every nonce.
template <class Hash, std::size_t Size>
concept HasHead = Size == block_header::words && Hash::head_words != 0;

template <class Hash, std::size_t Size>
  requires HasHead<Hash, Size> || Hash::has_costly_init
struct Prepared<Hash, Size> {
  static constexpr std::size_t absorbed_words = [] {
    if constexpr (HasHead<Hash, Size>) return Hash::head_words;
    return std::size_t{0};
  }();

  decltype(Hash::initial()) state;

  static Prepared from(const Words<Size>& message) {
    static const auto initial = Hash::initial();
    if constexpr (absorbed_words != 0)
      return {Hash::absorb(initial, slice<absorbed_words>(message), PortableOps{})};
    return {initial};
  }

  template <class Ops>
  SLUICE_HD auto operator()(const Words<Size>& message, const Ops& ops) const {
    return Hash::template finish<absorbed_words>(
        state, slice<Size - absorbed_words, absorbed_words>(message), ops);
  }
};

template <class Hash, std::size_t Size>
  requires requires { typename Hash::template Midstate<Size>; }
struct Prepared<Hash, Size> : Hash::template Midstate<Size> {
  static Prepared from(const Words<Size>& message) {
    return {Hash::template Midstate<Size>::from(message)};
  }
};

}  // namespace sluice
