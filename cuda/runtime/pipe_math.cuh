// PortableMath's operations, moved off the integer pipe. Hash rounds are nearly all rotations and
// logic, which saturate that pipe and leave the multiply-add and FP64 pipes idle.
#pragma once

#include "algos/math.hpp"
#include "cuda/runtime/multiply_add.cuh"
#include "cuda/runtime/opaque_factors.hpp"

namespace sluice::gpu {

/// A set of shift distances, as a mask with bit n set for distance n.
template <class... Distances>
constexpr u32 make_distance_mask(Distances... bits) {
  return (0U | ... | (1U << bits));
}

/// The distances of the left rotations that take at most three multiply-add instructions a word.
inline constexpr u32 short_rotations = make_distance_mask(1, 2, 3, 4, 5, 6, 7, 8, 16);

/// A double whose bits are the integer x is the denormal x * 2^-1074, so multiplying it and
/// rounding toward zero is exact integer arithmetic for results below 2^53. The factor 2^32 + 1
/// puts two copies of x side by side, and shifting those rotates the lower one.
__device__ inline u32 scale_as_double(u32 x, double factor, u32 zero = 0) {
  const double denormal = __hiloint2double(static_cast<int>(zero), static_cast<int>(x));
  return __double2loint(__dmul_rz(denormal, factor));
}

/// A rotation by n has a product of 64 - n bits, which must fit a double's 53.
constexpr bool are_rotations_exact(u32 rotations) { return rotations % (1U << 11) == 0; }

/// Moves no operation. It is the base of the types that do.
struct IntegerMath : PortableMath {
  __device__ explicit IntegerMath(const OpaqueFactors& factors) : one(factors.one) {}

  u32 one;
};

/// 32-bit additions become multiply-adds. Rotations and shifts by the distances in the masks
/// `DoubleRotations` and `DoubleShifts` become FP64 multiplications.
template <u32 DoubleRotations, u32 DoubleShifts>
class PipeMath : public IntegerMath {
  static_assert(are_rotations_exact(DoubleRotations));

 public:
  __device__ explicit PipeMath(const OpaqueFactors& factors)
      : IntegerMath(factors), factors_(factors) {}

  using PortableMath::add;
  __device__ u32 add(u32 a, u32 b) const { return add_with_mad(a, b, factors_.one); }

  template <int Bits>
  __device__ u32 rotr(u32 x) const {
    if constexpr ((DoubleRotations & make_distance_mask(Bits)) != 0) {
      return scale_as_double(x, factors_.rotate[Bits]);
    }
    return rotr32<Bits>(x);
  }

  template <int Bits>
  __device__ u32 shr(u32 x) const {
    if constexpr ((DoubleShifts & make_distance_mask(Bits)) != 0) {
      return scale_as_double(x, factors_.shift[Bits]);
    }
    return x >> Bits;
  }

 private:
  const OpaqueFactors& factors_;
};

/// Base, with some rotations on the multiply-add pipe: those whose distance to the left, modulo 32,
/// is in the mask `LeftDistances`. Base has the opaque factor `one`.
template <u32 LeftDistances, class Base = IntegerMath>
struct DotProductMath : Base {
  using Base::Base;

#if __CUDA_ARCH__ >= 700  // Before Volta a 32-bit multiplication is three instructions.
  template <int Bits>
  __device__ u32 rotr(u32 x) const {
    if constexpr (is_moved<Bits>) {
      return funnel_shift_with_mad<Bits>(x, x, this->one);
    } else {
      return Base::template rotr<Bits>(x);
    }
  }

  template <int Bits>
  __device__ u64 rotr64(u64 x) const {
    if constexpr (is_moved<Bits>) {
      const auto low = static_cast<u32>(Bits < 32 ? x : x >> 32);
      const auto high = static_cast<u32>(Bits < 32 ? x >> 32 : x);
      return funnel_shift_with_mad<Bits % 32>(low, high, this->one) |
             (u64{funnel_shift_with_mad<Bits % 32>(high, low, this->one)} << 32);
    } else {
      return sluice::rotr<Bits>(x);
    }
  }

 private:
  template <int Bits>
  static constexpr bool is_moved = (LeftDistances & make_distance_mask((64 - Bits) % 32)) != 0;
#endif
};

}  // namespace sluice::gpu
