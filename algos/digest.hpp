#pragma once

#include <array>

#include "algos/words.hpp"

namespace sluice {

/// A hash's 32 bytes in memory order, which proof of work compares as a little-endian integer.
struct Digest {
  static constexpr std::size_t size = 32;

  Words<8> words{};  ///< Least significant first.

  static constexpr Digest from_bytes(std::span<const u8, size> bytes) {
    return {load_le_words<8>(bytes.data())};
  }

  constexpr std::array<u8, size> bytes() const {
    std::array<u8, size> bytes{};
    for (std::size_t i = 0; i < 8; ++i) store_le(&bytes[4 * i], words[i]);
    return bytes;
  }

  friend bool operator==(const Digest&, const Digest&) = default;

  friend SLUICE_HD constexpr bool operator<(const Digest& left, const Digest& right) {
    bool less = false;
    for (std::size_t i = 0; i < 8; ++i) {
      if (left.words[i] != right.words[i]) less = left.words[i] < right.words[i];
    }
    return less;
  }
};

}  // namespace sluice
