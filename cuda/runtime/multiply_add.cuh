// Operations on the multiply-add pipe. Hash rounds are nearly all rotations and logic, which
// saturate the integer pipe and leave this one idle. `one` must be a kernel parameter, so that the
// compiler cannot reduce the multiplication to the instruction that it replaces.
#pragma once

#include "algos/portable.hpp"

namespace sluice::gpu {

__device__ inline u32 add_with_mad(u32 a, u32 b, u32 one) {
  asm("mad.lo.u32 %0, %0, %1, %2;" : "+r"(a) : "r"(one), "r"(b));
  return a;
}

#if __CUDA_ARCH__ >= 610
/// The low word of `high:low >> Bits`, for 16 to 31 bits. Dot products extract the remaining bits
/// of `low`: a multiplication with a high or a wide result would occupy the integer pipe too. It
/// takes two instructions for 16 or 24 bits, three for more than 24, and otherwise four.
template <int Bits>
__device__ u32 funnel_shift_with_mad(u32 low, u32 high, u32 one) {
  static_assert(Bits >= 16 && Bits < 32);
  constexpr u32 byte1 = 1U << 8;
  constexpr u32 byte3 = 1U << 24;
  const u32 factor = one << (32 - Bits);
  const u32 upper = high * factor;
  if constexpr (Bits == 16) {
    return __dp2a_lo(low, byte1, upper);
  } else if constexpr (Bits < 24) {
    return __dp2a_lo(__dp2a_lo(low, byte1, 0U) * factor, byte1, upper);
  } else if constexpr (Bits == 24) {
    return __dp4a(low, byte3, upper);
  } else {
    return __dp4a(__dp4a(low, byte3 << (32 - Bits), 0U), byte1, upper);
  }
}
#endif

}  // namespace sluice::gpu
