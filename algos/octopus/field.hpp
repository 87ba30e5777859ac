// Arithmetic modulo the prime of Octopus's polynomial.
#pragma once

#include <algorithm>
#include <cmath>

#include "algos/portable.hpp"

namespace sluice::octopus {

inline constexpr u32 prime = (63 << 14) + 1;
inline constexpr u32 generator = 11;

/// A field element in canonical form.
class Residue {
 public:
  constexpr Residue() = default;
  constexpr explicit Residue(u64 integer) : value_(static_cast<u32>(integer % prime)) {}

  constexpr u32 get_value() const { return value_; }

  friend constexpr Residue operator+(Residue lhs, Residue rhs) {
    return Residue{lhs.value_ + rhs.value_};
  }
  friend constexpr Residue operator-(Residue lhs, Residue rhs) {
    return Residue{lhs.value_ + prime - rhs.value_};
  }
  friend constexpr Residue operator*(Residue lhs, Residue rhs) {
    return Residue{u64{lhs.value_} * rhs.value_};
  }
  friend constexpr bool operator==(Residue, Residue) = default;

 private:
  u32 value_ = 0;
};

constexpr Residue pow(Residue base, u32 exponent) {
  Residue result{1};
  for (; exponent != 0; exponent /= 2, base = base * base) {
    if (exponent % 2 != 0) result = result * base;
  }
  return result;
}

/// `residue` must not be zero.
constexpr Residue invert(Residue residue) { return pow(residue, prime - 2); }

/// `order` must divide `prime - 1`.
constexpr Residue get_root_of_unity(u32 order) {
  return pow(Residue{generator}, (prime - 1) / order);
}

// The transforms work on lazy residues: any representative that fits 32 bits. The prime has 20
// bits, so sums need no reduction.

/// Returns `residue` * 2^32, the form of a factor for `multiply_montgomery`.
constexpr u32 to_montgomery(Residue residue) {
  return Residue{u64{residue.get_value()} << 32}.get_value();
}

/// Returns the lazy residue of `lazy` * `factor` / 2^32. It is at most prime + `lazy` / 2^12.
SLUICE_HD u32 multiply_montgomery(u32 lazy, u32 factor) {
  constexpr u32 negated_inverse = 0xf00fbfff;
  static_assert(negated_inverse * prime == ~0U);
#ifdef __CUDA_ARCH__
  // nvcc would hoist the extension of `lazy` out of loops, and then multiply 64 bits.
  u32 result;
  asm("{ .reg .b64 product; .reg .b32 low, high, multiple;"
      "mul.wide.u32 product, %1, %2;"
      "mov.b64 {low, high}, product;"
      "mul.lo.u32 multiple, low, %3;"
      "mad.lo.cc.u32 low, multiple, %4, low;"
      "madc.hi.u32 %0, multiple, %4, high; }"
      : "=r"(result)
      : "r"(lazy), "r"(factor), "n"(negated_inverse), "n"(prime));
  return result;
#else
  const u64 product = u64{lazy} * factor;
  const u32 multiple = static_cast<u32>(product) * negated_inverse;
  return static_cast<u32>((product + (u64{multiple} * prime)) >> 32);
#endif
}

/// Returns `integer` * `ratio`, rounded to nearest. `integer` must be less than 2^24, which makes
/// it the bits of the float `integer` * 2^-149, so a GPU needs no conversion.
SLUICE_HD u32 scale_by_ratio(u32 integer, float ratio) {
#ifdef __CUDA_ARCH__
  return __float_as_uint(__fmul_rn(__uint_as_float(integer), ratio));
#else
  return static_cast<u32>(std::llrint((integer % (1U << 24)) * double{ratio}));
#endif
}

/// Returns the lazy residue of `addend` + Factor * `lazy`, by Shoup's multiplication. It differs
/// from `addend` by at most 0.75 * prime. `lazy` must be less than 2^24, which is 16.2 * prime.
template <u32 Factor>
SLUICE_HD u32 multiply_add(u32 lazy, u32 addend) {
  constexpr u32 magnitude = std::min(Factor, prime - Factor);
  constexpr u32 sign = magnitude == Factor ? 1 : ~0U;
  const u32 quotient = scale_by_ratio(lazy, float{magnitude} / prime);
  return (lazy * (sign * magnitude)) + addend - (quotient * (sign * prime));
}

/// Subtracts Multiple * prime from `lazy`, unless the result would be negative.
template <u32 Multiple>
SLUICE_HD constexpr u32 reduce_once(u32 lazy) {
  return std::min(lazy, lazy - (Multiple * prime));
}

}  // namespace sluice::octopus
