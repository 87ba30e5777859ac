#include "algos/target.hpp"

#include <cmath>
#include <limits>

namespace sluice {
namespace {

constexpr int digest_bits = 256;

// Difficulty 1 is the target unit_mantissa * 2^unit_shift.
constexpr u32 unit_mantissa = 0xffff;
constexpr int unit_shift = 208;

/// floor(numerator * 2^shift / divisor) by long division, capped at the easiest target.
Target divide(u32 numerator, int shift, u64 divisor) {
  Target quotient;
  u64 remainder = 0;
  for (int bit = shift + 31; bit >= 0; --bit) {
    remainder = 2 * remainder + (bit >= shift ? (numerator >> (bit - shift)) & 1 : 0);
    if (remainder < divisor) continue;
    if (bit >= digest_bits) return Target::easiest();
    remainder -= divisor;
    quotient.limit.words[bit / 32] |= u32{1} << (bit % 32);
  }
  return quotient;
}

}  // namespace

Target Target::from_difficulty(double difficulty) {
  // Scaling by a difficulty factor can underflow or overflow an extreme difficulty.
  if (difficulty == 0) return easiest();
  if (std::isinf(difficulty)) return {};

  // A double is an integer times a power of two, so nothing is rounded here.
  constexpr int precision = std::numeric_limits<double>::digits;
  int exponent = 0;
  const auto integer = static_cast<u64>(std::ldexp(std::frexp(difficulty, &exponent), precision));
  return divide(unit_mantissa, unit_shift + precision - exponent, integer);
}

Target Target::from_hashes_per_share(double hashes) {
  return from_difficulty(hashes / hashes_per_difficulty);
}

Target Target::from_compact(u32 bits) {
  return divide(bits & 0x7fffff, 8 * (static_cast<int>(bits >> 24) - 3), 1);
}

double Target::hashes_per_share() const {
  double valid_digest_count = 1;
  for (int i = 0; i < 8; ++i) valid_digest_count += std::ldexp(limit.words[i], 32 * i);
  return std::ldexp(1, digest_bits) / valid_digest_count;
}

double Target::difficulty() const { return hashes_per_share() / hashes_per_difficulty; }

}  // namespace sluice
