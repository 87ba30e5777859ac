#include "algos/octopus/evaluation_plan.hpp"

#include <algorithm>

namespace sluice::octopus {
namespace {

constexpr u32 last_index = point_count - 1;

/// The length of the correlations, and the bound of every sequence's index.
constexpr u32 sequence_size = 2 * point_count;
using Sequence = std::array<Residue, sequence_size>;

/// Returns the sequence that starts with 1, and in which element `i` is `get_ratio(i)` times its
/// predecessor.
constexpr Sequence make_products(const auto& get_ratio) {
  Sequence products{Residue{1}};
  for (u32 i = 1; i < sequence_size; ++i) products[i] = products[i - 1] * get_ratio(i);
  return products;
}

constexpr Sequence make_powers(Residue base) {
  return make_products([&](u32) { return base; });
}

/// Element `i` is `base` to the power of `i * (i + offset)`.
Sequence make_chirp(Residue base, u32 offset) {
  const Residue first_ratio = pow(base, offset + 1);
  const Sequence square_powers = make_powers(base * base);
  return make_products([&](u32 i) { return first_ratio * square_powers[i - 1]; });
}

constexpr Sequence root_powers = make_powers(get_root_of_unity(sequence_size));
constexpr Sequence factorials = make_products([](u32 i) { return Residue{i}; });
constexpr Sequence inverse_factorials = [] {
  Sequence inverses;
  inverses.back() = invert(factorials.back());
  for (u32 i = sequence_size - 1; i != 0; --i) inverses[i - 1] = inverses[i] * Residue{i};
  return inverses;
}();

constexpr FactorTable make_table(const auto& get_factor) {
  FactorTable table{};
  for (u32 i = 0; i < point_count; ++i) {
    const u32 word_index = i / group_size;
    table.chunks[word_index / 4][i % group_size].words[word_index % 4] =
        to_montgomery(get_factor(i));
  }
  return table;
}

constexpr FactorTable twiddle_table =
    make_table([](u32 i) { return root_powers[2 * (i / group_size) * (i % group_size)]; });

/// Returns the table of the transform of the vector with the elements `get_element(index)`.
FactorTable make_spectrum_table(const auto& get_element) {
  std::array<Column, group_size> transposed;
  for (u32 lane = 0; lane < group_size; ++lane) {
    Column column;
    for (u32 i = 0; i < group_size; ++i) {
      column[i] = get_element((group_size * i) + lane).get_value();
    }
    column = multiply_column(transform_words(column), twiddle_table, lane);
    for (u32 i = 0; i < group_size; ++i) transposed[i][lane] = column[i];
  }
  std::ranges::transform(transposed, transposed.begin(), transform_words<group_size>);
  return make_table([&](u32 i) { return Residue{transposed[i % group_size][i / group_size]}; });
}

/// A Hankel matrix times a diagonal one. Each table exists for the even and the odd frequencies.
struct HankelMatrix {
  std::array<FactorTable, 2> input_factors;
  std::array<FactorTable, 2> spectrum;
};

/// Returns the matrix with `get_entry(t + n) * get_input_factor(n)` in row `t` and column `n`.
HankelMatrix make_matrix(const auto& get_input_factor, const auto& get_entry) {
  constexpr Residue normalization = invert(Residue{sequence_size});
  HankelMatrix matrix;
  for (u32 parity = 0; parity < 2; ++parity) {
    matrix.input_factors[parity] =
        make_table([&](u32 n) { return get_input_factor(n) * root_powers[parity * n]; });
    // The inverse transform of the entries is the forward transform of their reversal.
    const auto get_term = [&](u32 n) {
      return get_entry((sequence_size - n) % sequence_size) * root_powers[parity * n];
    };
    matrix.spectrum[parity] = make_spectrum_table(
        [&](u32 n) { return (get_term(n) + get_term(n + point_count)) * normalization; });
  }
  return matrix;
}

/// Output `t` is `m!` times the coefficient of degree `m = last_index - t` of D(v + `shift`).
HankelMatrix make_outer_shift(Residue shift) {
  const Sequence powers = make_powers(shift);
  const auto get_entry = [&](u32 sum) {
    if (sum < last_index) return Residue{};
    return powers[sum - last_index] * inverse_factorials[sum - last_index];
  };
  return make_matrix([](u32 n) { return factorials[n]; }, get_entry);
}

/// Output `t` is `j!` times the coefficient of degree `j = 2t + phase` of
/// E(`scale` * (u + `shift`)^2).
HankelMatrix make_inner_shift(Residue scale, Residue shift, u32 phase) {
  const Sequence scale_powers = make_powers(scale);
  const Sequence shift_powers = make_powers(shift);
  const auto get_input_factor = [&](u32 n) {
    const u32 degree = last_index - n;
    return scale_powers[degree] * factorials[2 * degree] * inverse_factorials[degree];
  };
  const auto get_entry = [&](u32 sum) {
    if ((2 * sum) + phase > 2 * last_index) return Residue{};
    const u32 exponent = (2 * (last_index - sum)) - phase;
    return shift_powers[exponent] * inverse_factorials[exponent];
  };
  return make_matrix(get_input_factor, get_entry);
}

/// Output `t` is `w^(t * t)` times the value at `w^t` of Q's terms of the degrees `2n + phase`,
/// since (2n + phase) * t = (t + n) * (t + n + phase) - n * (n + phase) - t * t.
HankelMatrix make_chirp_matrix(Residue w, u32 phase) {
  const Sequence chirp = make_chirp(w, phase);
  const Sequence inverse_chirp = make_chirp(invert(w), phase);
  return make_matrix([&](u32 n) { return inverse_chirp[n] * inverse_factorials[(2 * n) + phase]; },
                     [&](u32 sum) { return chirp[sum]; });
}

}  // namespace

EvaluationPlan make_evaluation_plan(const EvaluationPoints& points) {
  const auto& [a, b, c, w] = points;
  const Residue h = b * invert(a + a);
  const Sequence inverse_chirp = make_chirp(invert(w), 0);
  const FactorTable odd = make_table([](u32 t) { return root_powers[t]; });
  const HankelMatrix outer = make_outer_shift(c - (a * h * h));

  // For Q's even and odd coefficients. Both inner shifts have the same `input_factors`.
  const std::array inner{make_inner_shift(a, h, 0), make_inner_shift(a, h, 1)};
  const std::array chirp{make_chirp_matrix(w, 0), make_chirp_matrix(w, 1)};
  return {
      twiddle_table,
      {// Step 1.
       outer.input_factors[0], outer.spectrum[0], outer.input_factors[1], outer.spectrum[1], odd,
       // Step 2, for the even frequencies.
       inner[0].input_factors[0], inner[0].spectrum[0], inner[1].spectrum[0],
       // Step 2, for the odd frequencies.
       inner[0].input_factors[1], inner[0].spectrum[1], odd, inner[1].spectrum[1], odd,
       // Step 3, for the even frequencies.
       chirp[1].input_factors[0], chirp[1].spectrum[0], chirp[0].input_factors[0],
       chirp[0].spectrum[0],
       // Step 3, for the odd frequencies.
       chirp[0].input_factors[1], chirp[0].spectrum[1], chirp[1].input_factors[1],
       chirp[1].spectrum[1], odd, make_table([&](u32 t) { return inverse_chirp[t]; })}};
}

}  // namespace sluice::octopus
