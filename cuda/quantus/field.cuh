// Fast Goldilocks arithmetic on any 64-bit representatives. It omits the carries whose probability
// is below 2^-26, so that about three hashes in a million are wrong.
#pragma once

#include <concepts>

#include "cuda/quantus/round_tables.hpp"

namespace sluice::gpu::quantus {

__device__ inline u32 get_low_word(u64 value) { return static_cast<u32>(value); }
__device__ inline u32 get_high_word(u64 value) { return static_cast<u32>(value >> 32); }

__device__ inline u64 join_words(u32 low, u32 high) {
  u64 value = 0;  // NOLINT(misc-const-correctness): an output of the asm statement
  asm("mov.b64 %0, {%1, %2};" : "=l"(value) : "r"(low), "r"(high));
  return value;
}

/// Reduces a `sum` below 2^70.
__device__ inline u64 reduce_sum(u128 sum) {
  const auto low = static_cast<u64>(sum);
  const auto top = static_cast<u32>(sum >> 64);
  return join_words(get_low_word(low) - top, get_high_word(low) + top);
}

__device__ inline State apply_fast_external_layer(const State& state) {
  const auto numbers = transform_state(state, [](u64 element) -> u128 { return u128{element}; });
  return transform_state(multiply_by_external_matrix(numbers),
                         [](u128 sum) -> u64 { return reduce_sum(sum); });
}

/// Returns `(lhs * rhs + addend) / w`, plus a constant, where w = 2^32.
///
/// (low + w high) / w = low + high + w ~low + 1. A carry is saved as 1 + carry, because the
/// assembler then merges it into the addition that uses it.
__device__ inline u64 multiply_low_words(u32 lhs, u32 rhs, u64 addend) {
  u64 quotient = 0;  // NOLINT(misc-const-correctness): an output of the asm statement
  asm(R"({
      .reg .u32 low, high, q0, q1, carry;
      mov.b64 {q0, q1}, %3;
      mad.lo.cc.u32 low, %1, %2, q0;   madc.hi.cc.u32 high, %1, %2, q1;    addc.u32 carry, 1, 0;
      add.cc.u32 q0, low, high;        not.b32 q1, low;                    addc.u32 q1, carry, q1;
      mov.b64 %0, {q0, q1};
      })"
      : "=l"(quotient)
      : "r"(lhs), "r"(rhs), "l"(addend));
  return quotient;
}

/// The assembler cannot reduce a multiplication by this to a subtraction.
static __constant__ u32 opaque_minus_one = ~0U;  // NOLINT(misc-use-anonymous-namespace)

/// `multiply_low_words` for `zero_addend`. That sum has no carry, so the last addition can leave
/// the integer pipe.
__device__ inline u64 multiply_low_words(u32 lhs, u32 rhs) {
  u64 quotient = 0;  // NOLINT(misc-const-correctness): an output of the asm statement
  asm(R"({
      .reg .u32 low, high, q0, q1;
      mov.b64 {q0, q1}, %3;
      mad.lo.cc.u32 low, %1, %2, q0;   madc.hi.u32 high, %1, %2, q1;
      add.cc.u32 q0, low, high;        madc.lo.u32 q1, low, %4, 0;
      mov.b64 %0, {q0, q1};
      })"
      : "=l"(quotient)
      : "r"(lhs), "r"(rhs), "l"(zero_addend), "r"(opaque_minus_one));
  return quotient;
}

/// Returns `lhs * rhs / 2^64 + value`. The optional `addend` is `encode_addend(value)`.
///
/// Each quotient by 2^32 is the addend of the next partial product, so a product takes four wide
/// multiplications and six additions.
__device__ u64 montgomery_multiply(u64 lhs, u64 rhs, std::same_as<u64> auto... addend) {
  const u64 quotient = multiply_low_words(get_low_word(lhs), get_low_word(rhs), addend...);
  u64 result = 0;  // NOLINT(misc-const-correctness): an output of the asm statement
  asm(R"({
      .reg .u32 a0, a1, b0, b1, low, high, q0, q1, carry0, carry1, folded;
      mov.b64 {a0, a1}, %1;  mov.b64 {b0, b1}, %2;  mov.b64 {q0, q1}, %3;

      mad.lo.cc.u32 low, a0, b1, q0;   madc.hi.cc.u32 high, a0, b1, q1;    addc.u32 carry0, 1, 0;
      mad.lo.cc.u32 low, a1, b0, low;  madc.hi.cc.u32 high, a1, b0, high;  addc.u32 carry1, 1, 0;
      addc.cc.u32 q0, low, high;       not.b32 q1, low;                    addc.u32 q1, carry0, q1;

      mad.lo.cc.u32 low, a1, b1, q0;   madc.hi.cc.u32 high, a1, b1, q1;
      addc.u32 folded, high, carry1;   add.u32 low, low, high;             sub.u32 low, low, folded;
      mov.b64 %0, {low, folded};
      })"
      : "=l"(result)
      : "l"(lhs), "l"(rhs), "l"(quotient));
  return result;
}

/// Returns `x^7 + value`, where `addend` is `encode_addend(value)`. The six divisions by 2^64
/// cancel, because 2^192 = 1.
__device__ inline u64 evaluate_sbox(u64 x, u64 addend) {
  const u64 square = montgomery_multiply(x, x);
  return montgomery_multiply(montgomery_multiply(square, x), montgomery_multiply(square, square),
                             addend);
}

}  // namespace sluice::gpu::quantus
