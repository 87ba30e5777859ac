// Evaluation of a group's polynomial D at all points, with 16 transforms of 1024 elements: a
// twelfth of the multiplications of Horner's rule.
//
// With u = w^t, point t is a * (u + h)^2 + s, where h = b / 2a and s = c - a * h^2. The steps are
//  1. the Taylor shift E(v) = D(v + s);
//  2. the Taylor shift Q(u) = E(a * (u + h)^2), separately for Q's even and odd coefficients;
//  3. the chirp-z transform that evaluates Q at the powers of w.
// Up to diagonal factors, each is a product with Hankel matrices: y[t] = sum of g[t + n] * x[n].
// Such a product is a correlation of length 2048, computed for its even and then its odd
// frequencies.
#pragma once

#include "algos/octopus/transform.hpp"

namespace sluice::octopus {

/// Holds a vector beside the current one: in the lanes' registers, or in the group's memory.
enum class Slot : u8 { none, a, b, memory };

/// The operations on the current vector that follow its multiplication by a table, in their order.
struct Operation {
  Slot addend = Slot::none;
  bool has_transform = false;
  Slot destination = Slot::none;
  Slot next_source = Slot::none;
};

/// One loop runs these, so that the kernel fits the instruction cache. The input is both
/// the current vector and in `Slot::memory`. `make_evaluation_plan` lists the tables.
inline constexpr std::array operations = [] {
  constexpr Slot none = Slot::none;
  constexpr Slot a = Slot::a;
  constexpr Slot b = Slot::b;
  constexpr Slot memory = Slot::memory;
  constexpr Operation transform{none, true};
  return std::to_array<Operation>({
      // Step 1, for the even and the odd frequencies.
      transform,
      {none, true, a, memory},
      transform,
      transform,
      {a, false, memory},
      // Step 2, for the even frequencies. Q's even coefficients go to `a`, and the odd ones to `b`.
      {none, true, b},
      {none, true, a, b},
      {none, true, b, memory},
      // Step 2, for the odd frequencies.
      {none, true, memory},
      transform,
      {a, false, a, memory},
      transform,
      {b, false, b},
      // Step 3, for the even frequencies.
      transform,
      {none, false, memory, a},
      transform,
      {memory, true, memory, a},
      // Step 3, for the odd frequencies.
      transform,
      {none, false, a, b},
      transform,
      {a, true},
      {memory},
      {},
  });
}();

/// The factors for one header hash.
struct EvaluationPlan {
  FactorTable twiddles;
  std::array<FactorTable, operations.size()> factors;  ///< For each of `operations`.
};

EvaluationPlan make_evaluation_plan(const EvaluationPoints& points);

/// Bit `i` is set if member Field of operation `i` is Value.
template <auto Field, auto Value>
inline constexpr u32 operation_mask = [] {
  u32 mask = 0;
  // NOLINTBEGIN(modernize-avoid-c-style-cast): a false positive for an enumerator as Value
  for (u32 i = 0; i < operations.size(); ++i)
    mask |= (operations[i].*Field == Value ? 1U : 0U) << i;
  // NOLINTEND(modernize-avoid-c-style-cast)
  return mask;
}();

/// Returns whether member Field of operation `index` is Value, with no memory access.
template <auto Field, auto Value>
SLUICE_HD bool has_value(u32 index) {
  return ((operation_mask<Field, Value> >> index) & 1) != 0;
}

/// Returns the same as `evaluate_polynomial`. All lanes of the group must call it, with their
/// consecutive nonces.
template <class Lane>
SLUICE_HD Column evaluate_in_group(const Lane& lane, const EvaluationPlan& plan,
                                   const Words<8>& header_hash, u64 nonce) {
  CoefficientGenerator generate_coefficient{header_hash, nonce};
  rolled_for<chunks_per_column>([&](u32 chunk_index) {
    Chunk chunk;
    static_for<0, 4>([&]<std::size_t I>() { chunk.words[I] = generate_coefficient(); });
    lane.memory.vector.chunks[chunk_index][lane.index] = chunk;
  });

  const auto copy_if = [&](bool condition, const Column& source, Column& destination) {
    if (!condition) return;
    lane.synchronize();  // Keeps the branch, which nvcc would replace by 32 selections.
    destination = source;
  };
  Column current = lane.load_vector();
  Column a{};
  Column b{};
  rolled_for<operations.size()>([&](u32 index) {
    current = lane.multiply(current, plan.factors[index]);
    if (has_value<&Operation::addend, Slot::a>(index)) current = add_columns(current, a);
    if (has_value<&Operation::addend, Slot::b>(index)) current = add_columns(current, b);
    if (has_value<&Operation::addend, Slot::memory>(index))
      current = add_columns(current, lane.load_vector());
    if (has_value<&Operation::has_transform, true>(index)) {
      if (!has_value<&Operation::addend, Slot::none>(index)) current = reduce_column(current);
      current = lane.transform(current, plan.twiddles);
    }
    copy_if(has_value<&Operation::destination, Slot::a>(index), current, a);
    copy_if(has_value<&Operation::destination, Slot::b>(index), current, b);
    if (has_value<&Operation::destination, Slot::memory>(index)) lane.store_vector(current);
    copy_if(has_value<&Operation::next_source, Slot::a>(index), a, current);
    copy_if(has_value<&Operation::next_source, Slot::b>(index), b, current);
    if (has_value<&Operation::next_source, Slot::memory>(index)) current = lane.load_vector();
  });
  return reduce_column(current);
}

}  // namespace sluice::octopus
