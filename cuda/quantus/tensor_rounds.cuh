// The partial rounds on int8 tensor cores, which leave only the S-boxes to the integer pipes.
#pragma once

#include "cuda/quantus/integer_rounds.cuh"
#include "cuda/quantus/tensor_core.cuh"

namespace sluice::gpu::quantus {

/// Returns `addend` plus the sum of `limbs[i] * 2^(16 i)`. Each limb is far from 0 and from 2^32.
/// The bits above 2^64 are reduced first, while the sum cannot overflow.
template <bool HasAddend>
__device__ inline u64 combine_limbs(const Words<4>& limbs, u64 addend) {
  const u32 high = limbs[2] + (limbs[3] >> 16);
  const u64 sum = join_words(limbs[0] + limbs[2] - high, high) + (u64{limbs[1]} << 16);
  // NOLINTBEGIN(misc-const-correctness): outputs of the asm statements
  u32 low = get_low_word(sum);
  u32 unfolded = get_high_word(sum);
  u32 folded = 0;
  // NOLINTEND(misc-const-correctness)
  if constexpr (HasAddend) {
    asm("{ .reg .u32 carry; add.cc.u32 %0, %0, %4; addc.cc.u32 %1, %1, %5; addc.u32 carry, 1, 0;\n"
        "add.cc.u32 %1, %1, %3; addc.u32 %2, %1, carry; add.u32 %2, %2, -1; }"
        : "+r"(low), "+r"(unfolded), "=r"(folded)
        : "r"(limbs[3] << 16), "r"(get_low_word(addend)), "r"(get_high_word(addend)));
  } else {
    asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %0, 0;"
        : "+r"(unfolded), "=r"(folded)
        : "r"(limbs[3] << 16));
  }
  return join_words(low + unfolded - folded, folded);
}

class TensorPartialRounds {
 public:
  /// Applies the preceding full round's external layer and all partial rounds.
  __device__ static State apply(const State& sbox_outputs, const SearchLaunch& launch) {
#if __CUDA_ARCH__ >= 750
    return evaluate_forms(sbox_outputs, launch);
#else
    return IntegerPartialRounds::apply(sbox_outputs, launch);
#endif
  }

 private:
  using Variables = std::array<VariableGroup, (variable_count + 3) / 4>;

  __device__ static State evaluate_forms(const State& sbox_outputs, const SearchLaunch& launch) {
    const QuadTransposer transposer;
    const u64* const tiles = &launch.coefficients[0][threadIdx.x % 32];
    Variables variables{};
    static_for<0, state_width / 4>([&]<std::size_t I>() {
      const u64* const group = &sbox_outputs[4 * I];
      transposer.store_variables<0>(ulonglong2{group[0], group[1]});
      transposer.store_variables<2>(ulonglong2{group[2], group[3]});
      variables[I] = transposer.load_variable_group();
    });
    u64 sbox_output = 0;
    const auto append_variable = [&]<u32 Index>() {
      transposer.store_variables<Index % 4>(sbox_output);
      variables[Index / 4] = transposer.load_variable_group();
    };
    static_for<0, partial_round_count>([&]<u32 Round>() {
      const Words<4> limbs = transposer.transpose_limbs(evaluate_form<Round>(variables, tiles));
      if constexpr (Round > 0) append_variable.template operator()<state_width + Round - 1>();
      sbox_output = evaluate_sbox(combine_limbs<(Round > 0)>(limbs, sbox_output),
                                  launch.addends.scaled_partial[Round]);
    });
    append_variable.template operator()<variable_count - 1>();
    State state{};
    static_for<0, state_width>([&]<u32 I>() {
      const Words<4> limbs = evaluate_form<partial_round_count + I>(variables, tiles);
      state[I] = combine_limbs<false>(transposer.transpose_limbs(limbs), 0);
      // The first elements wait in shared memory, since the variables occupy most registers.
      if constexpr (I < 4) transposer.store_variables<I>(state[I]);
    });
    static_for<0, 4>([&]<u32 I>() { state[I] = transposer.load_own_variable<I>(); });
    return state;
  }

  /// Word j is limb `lane % 4` of the form's value for the quad's nonce j.
  template <u32 Form>
  __device__ static Words<4> evaluate_form(const Variables& variables, const u64* tiles) {
    constexpr u32 pair_count = (count_form_variables(Form) + 1) / 2;
    constexpr u32 first_tile_index = get_first_tile_index(Form);
    std::array<Words<4>, 2> sums{};
    static_for<0, (pair_count + 1) / 2>([&]<u32 I>() {
      // The assembler would move an `__ldg` many rounds ahead, and spill registers.
      const u64 tile = __ldca(&tiles[32 * (first_tile_index + I)]);
      static_for<0, 2>([&]<u32 Half>() {
        multiply_accumulate<std::min(pair_count - (2 * I), 2U)>(sums[Half], variables[I][Half],
                                                                tile);
      });
    });
    Words<4> limbs{};
    static_for<0, 4>([&]<u32 I>() {
      limbs[I] = sums[I / 2][2 * (I % 2)] + (sums[I / 2][(2 * (I % 2)) + 1] << 8);
    });
    return limbs;
  }
};

}  // namespace sluice::gpu::quantus
