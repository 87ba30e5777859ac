// Products of byte matrices with one row for each of a warp's nonces.
#pragma once

#include "cuda/quantus/field.cuh"
#include "cuda/quantus/search_launch.hpp"

namespace sluice::gpu::quantus {

/// The A operands of two `mma.m16n8k32`: four variables of a warp's 32 nonces.
using VariableGroup = std::array<Words<4>, 2>;

/// Each lane computes one nonce, but `mma` spreads a row over a quad of adjacent lanes. This
/// converts between the two layouts through shared memory.
class QuadTransposer {
 public:
  __device__ QuadTransposer() {
    alignas(64) __shared__ std::array<uint4, 3 * block_threads> rows;
    const auto get_row = [&](u32 buffer, u32 thread) {
      return &rows[(buffer * block_threads) + (thread ^ (thread / 8 % 4))];  // No bank conflicts.
    };
    const u32 quad = (threadIdx.x & ~31U) + (4 * (threadIdx.x % 8));
    const u32 matrix = threadIdx.x / 8 % 4;
    own_row_ = get_row(0, threadIdx.x);
    variables_address_ = __cvta_generic_to_shared(get_row(matrix / 2, quad + (matrix % 2)));
    limbs_address_ = __cvta_generic_to_shared(get_row(2, quad + matrix));
  }

  /// Stores one or two variables of this lane's nonce, from index `First` of a group's four.
  template <u32 First, class Variables>
  __device__ void store_variables(const Variables& variables) const {
    __syncwarp();
    reinterpret_cast<Variables*>(&own_row_[First / 2 * block_threads])[First % 2] = variables;
  }

  template <u32 Index>
  __device__ u64 load_own_variable() const {
    return reinterpret_cast<const u64*>(&own_row_[Index / 2 * block_threads])[Index % 2];
  }

  __device__ VariableGroup load_variable_group() const {
    __syncwarp();
    return {load_matrices(variables_address_), load_matrices(variables_address_ ^ 32)};
  }

  /// Swaps word i of the quad's lane j with word j of its lane i.
  __device__ Words<4> transpose_limbs(const Words<4>& limbs) const {
    __syncwarp();
    own_row_[2 * block_threads] = {limbs[0], limbs[1], limbs[2], limbs[3]};
    __syncwarp();
    return load_matrices(limbs_address_);
  }

 private:
  __device__ static Words<4> load_matrices(u32 address) {
    Words<4> words{};
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(address)
                 : "memory");
    return words;
  }

  uint4* own_row_;
  u32 variables_address_;
  u32 limbs_address_;
};

/// Adds the product of the first `PairCount` pairs of variables of `a` and `tile` to `sums`.
template <u32 PairCount>
__device__ void multiply_accumulate(Words<4>& sums, const Words<4>& a, u64 tile) {
  const Words<2> b{get_low_word(tile), get_high_word(tile)};
#if __CUDA_ARCH__ >= 800
  if constexpr (PairCount == 2) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  } else {
    asm("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
        "{%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(b[0]));
  }
#else
  SLUICE_UNROLL_ON_GPU
  for (u32 i = 0; i < 2 * PairCount; ++i) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(sums[2 * (i % 2)]), "+r"(sums[(2 * (i % 2)) + 1])
        : "r"(a[i]), "r"(b[i / 2]));
  }
#endif
}

}  // namespace sluice::gpu::quantus
