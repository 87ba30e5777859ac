// scrypt's memory-hard core (RFC 7914), over any function that mixes 64 bytes.
#pragma once

#include "algos/words.hpp"

namespace sluice::romix {

template <class Cipher, std::size_t Size, class Math>
SLUICE_HD constexpr Words<Size> block_mix(const Words<Size>& entry, const Math& math) {
  constexpr std::size_t block_count = Size / 16;
  Words<Size> mixed{};
  Words<16> last = slice<16, Size - 16>(entry);
  static_for<0, block_count>([&]<std::size_t Block>() {
    last = Cipher::core(xor_arrays(last, slice<16, 16 * Block>(entry)), math);
    constexpr std::size_t position = (Block / 2) + (Block % 2 * block_count / 2);
    static_for<0, 16>([&]<std::size_t I>() { mixed[(16 * position) + I] = last[I]; });
  });
  return mixed;
}

/// `scratchpad.entries()` must be a power of two. Every `scratchpad.gap()`-th entry is stored; the
/// others are recomputed on demand.
template <class Cipher, std::size_t Size, class Scratchpad, class Math>
SLUICE_HD Words<Size> mix(Words<Size> x, const Scratchpad& scratchpad, const Math& math) {
  const u32 entries = scratchpad.entries();
  const u32 gap = scratchpad.gap();
  SLUICE_KEEP_LOOP
  for (u32 i = 0, slot = 0; i < entries; ++i) {
    if (i == slot * gap) scratchpad.store(slot++, x);
    x = block_mix<Cipher>(x, math);
  }
  SLUICE_KEEP_LOOP
  for (u32 i = 0; i < entries; ++i) {
    const u32 entry_index = x[Size - 16] & (entries - 1);
    const u32 slot = gap == 1 ? entry_index : entry_index / gap;
    Words<Size> entry = scratchpad.template load<Size>(slot);
    SLUICE_KEEP_LOOP
    for (u32 index = slot * gap; index != entry_index; ++index)
      entry = block_mix<Cipher>(entry, math);
    x = block_mix<Cipher>(xor_arrays(x, entry), math);
  }
  return x;
}

}  // namespace sluice::romix
