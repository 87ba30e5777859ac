// The primitive operations of hash rounds. A Word is a u32, or on the CPU a vector of u32.
#pragma once

#include <array>
#include <bit>
#include <concepts>

#include "algos/portable.hpp"

namespace sluice {

template <int Bits, class Word>
SLUICE_HD constexpr Word rotr32(Word x) {
  return (x >> Bits) | (x << (32 - Bits));
}

/// Rotates `x` right by `distance` modulo 32.
SLUICE_HD constexpr u32 rotr32_by(u32 x, u32 distance) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __funnelshift_r(x, x, distance);
#endif
  return std::rotr(x, static_cast<int>(distance % 32));
}

/// Byte permutation: each hex digit of Selector selects one of eight bytes. `low` has bytes 0 to 3,
/// and `high` has bytes 4 to 7.
template <u32 Selector>
SLUICE_HD constexpr u32 permute_bytes(u32 low, u32 high) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __byte_perm(low, high, Selector);
#endif
  u32 result = 0;
  for (int i = 0; i < 4; ++i) {
    result |= (((low | (u64{high} << 32)) >> (8 * ((Selector >> (4 * i)) & 7))) & 0xff) << (8 * i);
  }
  return result;
}

/// Fills each byte with its highest bit.
SLUICE_HD u32 replicate_byte_signs(u32 bytes) {
#ifdef __CUDA_ARCH__
  asm("prmt.b32 %0, %0, 0, 0xba98;" : "+r"(bytes));
  return bytes;
#else
  return ((bytes >> 7) & 0x01010101) * 0xff;
#endif
}

template <class Word>
SLUICE_HD constexpr Word byteswap32(Word x) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __byte_perm(x, 0, 0x0123);
#endif
  return (rotr32<8>(x) & 0xff00ff00U) | (rotr32<24>(x) & 0x00ff00ffU);
}

template <int Bits>
SLUICE_HD constexpr u64 rotl64(u64 x) {
#ifdef __CUDA_ARCH__
  // Two funnel shifts, which the compiler does not generate from std::rotl.
  if (!std::is_constant_evaluated()) {
    const auto low = static_cast<u32>(Bits < 32 ? x : x >> 32);
    const auto high = static_cast<u32>(Bits < 32 ? x >> 32 : x);
    return __funnelshift_l(high, low, Bits) | (u64{__funnelshift_l(low, high, Bits)} << 32);
  }
#endif
  return std::rotl(x, Bits);
}

template <int Bits, std::unsigned_integral Word>
SLUICE_HD constexpr Word rotl(Word x) {
  if constexpr (sizeof(Word) == sizeof(u64)) return rotl64<Bits % 64>(x);
  return std::rotl(x, Bits);
}

template <int Bits, std::unsigned_integral Word>
SLUICE_HD constexpr Word rotr(Word x) {
  return rotl<(8 * sizeof(Word)) - Bits>(x);
}

/// The bits of `if_set` where the mask has ones, and of `if_clear` elsewhere.
template <class Word>
SLUICE_HD constexpr Word choose(Word mask, Word if_set, Word if_clear) {
  return (mask & if_set) ^ (~mask & if_clear);
}

template <class Word>
SLUICE_HD constexpr Word majority(Word a, Word b, Word c) {
  return (a & b) ^ (a & c) ^ (b & c);
}

SLUICE_HD constexpr u64 byteswap64(u64 x) {
  return (u64{byteswap32(static_cast<u32>(x))} << 32) | byteswap32(static_cast<u32>(x >> 32));
}

template <class T, std::size_t Size>
SLUICE_HD constexpr std::array<T, Size> xor_arrays(std::array<T, Size> left,
                                                   const std::array<T, Size>& right) {
  static_for<0, Size>([&]<std::size_t I>() { left[I] = left[I] ^ right[I]; });
  return left;
}

/// Reference implementation of a Math. A back end may substitute an equivalent one that the
/// compiler cannot constant-fold, so rounds use a Math only on values that depend on the nonce.
struct PortableMath {
  template <class Word>
  SLUICE_HD constexpr Word add(Word a, Word b) const {
    return a + b;
  }
  template <int Bits, class Word>
  SLUICE_HD constexpr Word rotr(Word x) const {
    return rotr32<Bits>(x);
  }
  template <int Bits, class Word>
  SLUICE_HD constexpr Word shr(Word x) const {
    return x >> Bits;
  }
  template <int Bits>
  SLUICE_HD constexpr u64 rotr64(u64 x) const {
    return sluice::rotr<Bits>(x);
  }
};

/// Rotates `x` left by Bits, with `math` unless Word is a vector.
template <int Bits, class Word, class Math>
SLUICE_HD constexpr Word rotl(Word x, const Math& math) {
  if constexpr (std::same_as<Word, u64>) {
    return math.template rotr64<(64 - Bits) % 64>(x);
  } else if constexpr (std::same_as<Word, u32> && Bits % 32 != 0) {
    return math.template rotr<32 - (Bits % 32)>(x);
  } else {
    return rotl<Bits>(x);
  }
}

/// Returns `math` if the operands depend on the nonce (Varies), else the constant-foldable
/// PortableMath.
template <bool Varies, class Math>
SLUICE_HD constexpr decltype(auto) select_math(const Math& math) {
  if constexpr (Varies) {
    return math;
  } else {
    return PortableMath{};
  }
}

}  // namespace sluice
