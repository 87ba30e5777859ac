// Autolykos's table, whose size and elements depend only on the block height.
#pragma once

#include <algorithm>

#include "algos/primitives/blake.hpp"

namespace sluice::autolykos {

/// A 248-bit integer, least significant word first.
using Element = Words<8>;

/// Returns the table's element count, which grows by 5% every 51,200 blocks.
constexpr u32 get_table_size(u32 height) {
  constexpr u32 first_growth_height = 614'400;
  constexpr u32 last_growth_height = 4'198'400;
  u32 size = 1 << 26;
  for (u32 growth_height = first_growth_height;
       growth_height <= std::min(height, last_growth_height); growth_height += 51'200) {
    size = size / 100 * 105;
  }
  return size;
}

/// An element is the hash of its index, the height, and the integers 0 to 1023 as big-endian u64s.
inline constexpr u32 element_message_bytes = 8 + (1024 * 8);
inline constexpr u32 element_block_count = divide_rounding_up(element_message_bytes, 128);

/// The odd words of each block of that message. Apart from the index, its even words are zero.
inline constexpr auto element_message_words = [] {
  std::array<Words<16>, element_block_count> blocks{};
  for (u32 i = 1; i <= 1024; ++i) blocks[i / 16][i % 16] = byteswap32(i - 1);
  return blocks;
}();

template <class Math>
SLUICE_HD Element compute_element(u32 index, u32 height, const Math& math) {
  Blake2b::State state = Blake2b::initial();
  rolled_for<element_block_count>([&](u32 block_index) {
    const Words<16>& odd_words = get_runtime_table<element_message_words>()[block_index];
    Words<32> block{};
    static_for<0, 16>([&]<std::size_t I>() { block[(2 * I) + 1] = odd_words[I]; });
    if (block_index == 0) {
      block[0] = byteswap32(index);
      block[1] = byteswap32(height);
    }
    const bool is_last = block_index == element_block_count - 1;
    const u32 byte_count = is_last ? element_message_bytes : (block_index + 1) * 128;
    state = Blake2b::compress(state, block, byte_count, is_last, math);
  });
  Element element = reverse_bytes(slice<8>(as_words<little>(state)));
  element.back() &= 0x00ffffff;
  return element;
}

}  // namespace sluice::autolykos
