// cn/gpu's explode phase and main loop.
//
// An iteration processes the 16 words of one 64-byte line: four rows of four lanes. A Grid
// distributes them: a GPU thread holds one word, and the CPU holds all 16 in a vector. In addition
// to the operations of ScalarFloats, it provides:
//   load(scratchpad, offset)
//   store(scratchpad, offset, word)
//   select_by_row(a, b, c, d): for each word, the argument for its row; each is below 256
//   shuffle_rows<A, B, C, D>(value): the same lane of row A for row 0, of row B for row 1, etc.
//   shuffle_xor<N>(value): the value of the word whose index is this word's XOR N
//   shuffle_from_next_lane(word): the value of the next lane in the row, cyclically
//   get_uniform_value(word): the value of a word that is equal in all 16 lanes
//   divide(numerator, denominator)
#pragma once

#include "algos/cryptonight/float_math.hpp"
#include "algos/cryptonight/sponge.hpp"

namespace sluice::cryptonight {

/// The scratchpad is initialized in independent chunks of this size.
inline constexpr u32 keccak_chunk_bytes = 512;

template <class Scratchpad>
SLUICE_HD void explode_chunk(const Sponge& sponge, u32 chunk_index, const Scratchpad& scratchpad) {
  Sponge copy = sponge;
  copy.lanes[0] ^= chunk_index;
  u32 offset = chunk_index * keccak_chunk_bytes;
  SLUICE_KEEP_LOOP
  for (int permutation = 0; permutation < 3; ++permutation) {
    keccak::permute(copy.lanes);
    const u32 block_count = permutation == 0 ? 10 : 11;
    static_for<0, 11>([&]<std::size_t I>() {
      if (I < block_count) scratchpad.store(offset + (I * sizeof(Block)), copy.block(I));
    });
    offset += block_count * sizeof(Block);
  }
}

template <class Grid>
class FloatLoop {
 public:
  using Float = typename Grid::Float;
  using Word = typename Grid::Word;

  /// The loop-carried state.
  struct State {
    u32 address;
    Float feedback;
  };

  static SLUICE_HD State start(const Sponge& sponge) {
    return {static_cast<u32>(sponge.lanes[0]) >> 8, Float{}};
  }

  SLUICE_HD FloatLoop(const Variant& variant, const Grid& grid)
      : grid_(grid),
        mask_(variant.addressed_bytes - 64),
        seeds_{make_seed(172, 183, 181, 169), make_seed(164, 179, 163, 173),
               make_seed(174, 177, 161, 171), make_seed(175, 167, 165, 187)} {}

  template <class Scratchpad>
  SLUICE_HD void iterate(State& state, const Scratchpad& scratchpad) const {
    const u32 offset = state.address & mask_;
    const Word loaded = grid_.load(scratchpad, offset);
    const Float x = Grid::from_signed(loaded);
    const Float a = grid_.template shuffle_rows<1, 0, 1, 1>(x);
    const Float b = grid_.template shuffle_rows<2, 2, 0, 2>(x);
    const Float c = grid_.template shuffle_rows<3, 3, 3, 0>(x);

    // Each row combines the three other rows in these four orders.
    std::array<Cell, 4> cells{Cell{{x, a, b, c}, seeds_[0]}, Cell{{x, b, c, a}, seeds_[1]},
                              Cell{{x, c, a, b}, seeds_[2]}, Cell{{x, c, b, a}, seeds_[3]}};
    SLUICE_UNROLL_ON_GPU
    for (int pass = 0; pass < 4; ++pass) run_pass(cells, state.feedback);

    // Cell j's row of words is rotated right by j bytes, so part of each word moves into the
    // adjacent word.
    std::array<Float, 4> z;
    Word low_bytes{};
    Word carried_bytes{};
    static_for<0, 4>([&]<std::size_t J>() {
      z[J] = normalize_exponent<Grid>(cells[J].total);
      const Word word = scale_to_word<Grid>(z[J]);
      low_bytes ^= word >> (8 * J);
      if constexpr (J != 0) carried_bytes ^= word << (32 - 8 * J);
    });
    const Word xor_mask = low_bytes ^ grid_.shuffle_from_next_lane(carried_bytes);
    grid_.store(scratchpad, offset, loaded ^ xor_mask);

    Float sum = (z[0] + z[1]) + (z[2] + z[3]);
    sum += grid_.template shuffle_xor<4>(sum);
    sum += grid_.template shuffle_xor<8>(sum);
    sum = Grid::template mask_and_set_bits<0x7fffffff, 0>(sum);
    state.feedback = sum * (1.0F / 64);

    Word address = xor_mask ^ grid_.template shuffle_xor<4>(xor_mask);
    address ^= grid_.template shuffle_xor<8>(address) ^ Grid::truncate(sum * 16777216.0F);
    address ^= grid_.template shuffle_xor<1>(address);
    state.address = grid_.get_uniform_value(address ^ grid_.template shuffle_xor<2>(address));
  }

 private:
  /// One of the four independent computations for a word.
  struct Cell {
    std::array<Float, 4> inputs;
    Float carry;
    Float total{};
  };

  SLUICE_HD Float make_seed(u32 row0, u32 row1, u32 row2, u32 row3) const {
    return Grid::from_signed(grid_.select_by_row(row0, row1, row2, row3)) * (1.0F / 128);
  }

  static SLUICE_HD Float compute_term(Float factor, Float root) {
    return Grid::template mask_and_set_bits<0xfeffffff, 0x00800000>(factor * (root * root));
  }

  /// Interleaves the four cells at each step, to hide the latency of dependent operations.
  static SLUICE_HD void run_pass(std::array<Cell, 4>& cells, Float feedback) {
    std::array<Float, 4> numerators;
    std::array<Float, 4> denominators;
    static_for<0, 8 * 4>([&]<std::size_t Index>() {
      // The input orders are 0123, 1230, 2301, 3012, then 3210, 2103, 1032, 0321.
      constexpr std::size_t step = Index / 4;
      constexpr std::size_t j = Index % 4;
      const auto input = [&](std::size_t i) {
        return cells[j].inputs[step < 4 ? (step + i) % 4 : 3 - ((step + i) % 4)];
      };
      Float& carry = cells[j].carry;
      const Float denominator_term = compute_term(input(3) - carry, input(2) * carry);
      const Float numerator_term = compute_term(input(1) + carry, input(0) * carry);
      numerators[j] = step == 0 ? numerator_term : numerators[j] + numerator_term;
      denominators[j] = step == 0 ? denominator_term : denominators[j] + denominator_term;
      carry = ((carry + feedback) + 0.734375F) +
              normalize_exponent<Grid>(numerator_term + denominator_term);
    });
    static_for<0, 4>([&]<std::size_t J>() {
      cells[J].total += Grid::divide(
          numerators[J], Grid::template mask_and_set_bits<0xff7fffff, 0x40000000>(denominators[J]));
    });
  }

  Grid grid_;
  u32 mask_;
  std::array<Float, 4> seeds_;
};

}  // namespace sluice::cryptonight
