// The digits of pi, from which BLAKE and HAVAL take their constants.
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {

/// The first Count words of pi's fraction, by Machin's formula: 16 atan(1/5) - 4 atan(1/239).
template <std::size_t Count>
inline constexpr Words<Count> pi_fraction = [] {
  constexpr std::size_t size = Count + 3;  // The integer part and two guard words.
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array's calls would exhaust the compiler
  i64 sum[size]{};
  for (const u64 base : {5, 239}) {
    u64 power[size]{base == 5 ? 16 * base : 4 * base};
    i64 sign = base == 5 ? 1 : -1;
    for (u64 odd = 1, first = 0; first < size; odd += 2, sign = -sign) {
      for (u64 i = first, remainder = 0, term_remainder = 0; i < size; ++i) {
        remainder = (remainder << 32) | power[i];
        power[i] = remainder / (base * base);
        remainder %= base * base;
        term_remainder = (term_remainder << 32) | power[i];
        sum[i] += sign * static_cast<i64>(term_remainder / odd);
        term_remainder %= odd;
      }
      if (power[first] == 0) ++first;
    }
  }
  // NOLINTEND(modernize-avoid-c-arrays)
  Words<Count> fraction{};
  for (std::size_t i = size - 1; i != 0; --i) {
    sum[i - 1] += sum[i] >> 32;
    if (i <= Count) fraction[i - 1] = static_cast<u32>(sum[i]);
  }
  return fraction;
}();

}  // namespace sluice
