// Byte strings, and integer loads and stores with an explicit byte order.
#pragma once

#include <concepts>
#include <span>
#include <vector>

#include "algos/portable.hpp"

namespace sluice {

using Bytes = std::vector<u8>;
using ByteView = std::span<const u8>;

template <std::unsigned_integral T>
SLUICE_HD constexpr T load_le(const u8* bytes) {
  T value = 0;
  for (std::size_t i = 0; i < sizeof(T); ++i) value |= static_cast<T>(T{bytes[i]} << (8 * i));
  return value;
}

template <std::unsigned_integral T>
SLUICE_HD constexpr T load_be(const u8* bytes) {
  T value = 0;
  for (std::size_t i = 0; i < sizeof(T); ++i) value = static_cast<T>(value << 8) | bytes[i];
  return value;
}

template <std::unsigned_integral T>
SLUICE_HD constexpr void store_le(u8* bytes, T value) {
  for (std::size_t i = 0; i < sizeof(T); ++i) bytes[i] = static_cast<u8>(value >> (8 * i));
}

template <std::unsigned_integral T>
SLUICE_HD constexpr void store_be(u8* bytes, T value) {
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    bytes[i] = static_cast<u8>(value >> (8 * (sizeof(T) - 1 - i)));
  }
}

inline void append(Bytes& bytes, ByteView suffix) {
  bytes.insert(bytes.end(), suffix.begin(), suffix.end());
}

}  // namespace sluice
