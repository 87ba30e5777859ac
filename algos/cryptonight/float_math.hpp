// The float operations of cn/gpu and cn/ccx. Each is IEEE binary32, rounded after every step, so
// code that uses them is compiled with fused multiply-add disabled.
#pragma once

#include "algos/portable.hpp"

namespace sluice::cryptonight {

/// Scalar float operations. VectorGrid is the CPU's vector equivalent.
struct ScalarFloats {
  using Float = float;
  using Word = u32;

  static SLUICE_HD Float from_signed(Word word) {
    return static_cast<float>(static_cast<i32>(word));
  }
  static SLUICE_HD Word truncate(Float value) { return static_cast<u32>(static_cast<i32>(value)); }

  /// Returns the float whose bits are (bits of `value` & Keep) | Set.
  template <u32 Keep, u32 Set>
  static SLUICE_HD Float mask_and_set_bits(Float value) {
    return __builtin_bit_cast(float, (__builtin_bit_cast(u32, value) & Keep) | Set);
  }
};

/// Keeps the sign and mantissa of `value`, and sets its magnitude to [2, 4).
template <class Floats>
SLUICE_HD typename Floats::Float normalize_exponent(typename Floats::Float value) {
  return Floats::template mask_and_set_bits<0x807fffff, 0x40000000>(value);
}

/// Scales a result of `normalize_exponent` to the range of a 32-bit integer.
template <class Floats>
SLUICE_HD typename Floats::Word scale_to_word(typename Floats::Float normalized) {
  return Floats::truncate(normalized * 536870880.0F);
}

}  // namespace sluice::cryptonight
