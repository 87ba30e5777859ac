// GPU implementations of the operations that CryptoNight's phases use.
#pragma once

#include "algos/cryptonight/explode_implode.hpp"
#include "algos/cryptonight/float_math.hpp"
#include "cuda/cryptonight/kernels.hpp"
#include "cuda/runtime/vector_access.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {

/// One hash's scratchpad. Accesses bypass the L1 cache, which would never hit.
struct DeviceScratchpad {
  u8* bytes;

  __device__ aes::Block load(u32 offset) const {
    return {get_words(__ldcg(reinterpret_cast<const uint4*>(bytes + offset)))};
  }

  __device__ void store(u32 offset, const aes::Block& block) const {
    __stcg(reinterpret_cast<uint4*>(bytes + offset), get_uint4(block.words));
  }
};

/// The main loop's scratchpad, with four adjacent lanes per hash. If the variant accesses whole
/// lines, all four run the loop redundantly and each transfers 16 bytes, which is one memory
/// request instead of four. If it accesses single blocks, one lane runs the loop.
struct QuadScratchpad : DeviceScratchpad {
  static constexpr u32 lanes = loop_lane_count;

  static __device__ u32 get_lane_index() { return threadIdx.x % lanes; }

  template <class Line>
  __device__ aes::Block fetch(u32 offset) const {
    return load(Line{}.size() == 1 ? offset : get_lane_offset(offset));
  }

  template <class Line>
  static __device__ Line gather(u32 offset, const aes::Block& fetched) {
    Line line{fetched};
    if constexpr (Line{}.size() != 1) {
      static_for<0, lanes * 4>([&]<std::size_t I>() {
        line[I / 4].words[I % 4] = __shfl_sync(full_warp_mask, fetched.words[I % 4],
                                               (offset / sizeof fetched) ^ (I / 4), lanes);
      });
    }
    return line;
  }

  template <class Line>
  __device__ void scatter(u32 offset, const Line& line) const {
    const u32 store_offset = Line{}.size() == 1 ? offset : get_lane_offset(offset);
    aes::Block lane_block = line[0];
    static_for<1, Line{}.size()>([&]<std::size_t I>() {
      if ((store_offset ^ offset) == I * sizeof lane_block) lane_block = line[I];
    });
    store(store_offset, lane_block);
  }

 private:
  static __device__ u32 get_lane_offset(u32 offset) {
    return (offset & ~63U) | (get_lane_index() * 16);
  }
};

/// Eight adjacent lanes, with one block of the text each.
struct EightThreadGroup {
  static constexpr u32 blocks = 1;
  static constexpr u32 lanes = text_lane_count;
  static_assert(lanes == cryptonight::text_blocks);

  static __device__ u32 first() { return threadIdx.x % lanes; }

  static __device__ aes::Block shuffle_from_next(aes::Block block) {
    for (u32& word : block.words) word = __shfl_sync(full_warp_mask, word, threadIdx.x + 1, lanes);
    return block;
  }
};

/// Sixteen adjacent lanes, with one word of cn/gpu's line each.
struct LaneGrid : cryptonight::ScalarFloats {
  static constexpr u32 lanes = float_lane_count;

  /// `(value & Keep) | Set` in one instruction. The compiler would emit two, to keep both constants
  /// immediate.
  template <u32 Keep, u32 Set>
  static __device__ float mask_and_set_bits(float value) {
    constexpr u32 and_or_truth_table = (0xf0 & 0xcc) | 0xaa;
    asm("lop3.b32 %0, %0, %1, %2, %3;"
        : "+f"(value)
        : "r"(Keep), "r"(Set), "n"(and_or_truth_table));
    return value;
  }

  static __device__ u32 load(const DeviceScratchpad& scratchpad, u32 offset) {
    return __ldcg(get_lane_word(scratchpad, offset));
  }

  static __device__ void store(const DeviceScratchpad& scratchpad, u32 offset, u32 word) {
    __stcg(get_lane_word(scratchpad, offset), word);
  }

  static __device__ u32 select_by_row(u32 a, u32 b, u32 c, u32 d) {
    return __byte_perm(a | (b << 8) | (c << 16) | (d << 24), 0, 0x4440 | (threadIdx.x / 4 % 4));
  }

  template <int Row0, int Row1, int Row2, int Row3>
  static __device__ float shuffle_rows(float value) {
    return __shfl_sync(full_warp_mask, value,
                       (4 * select_by_row(Row0, Row1, Row2, Row3)) + (threadIdx.x % 4), lanes);
  }

  template <int N, class Value>
  static __device__ Value shuffle_xor(Value value) {
    return __shfl_xor_sync(full_warp_mask, value, N);
  }

  static __device__ u32 shuffle_from_next_lane(u32 word) {
    return __shfl_sync(full_warp_mask, word, threadIdx.x + 1, 4);
  }

  static __device__ u32 get_uniform_value(u32 word) { return word; }

  /// A correctly rounded quotient: the compiler's instruction sequence without its check for
  /// extreme exponents. Each operand is a sum of eight terms near 2^90, so a hash has such an
  /// exponent with a probability below 2^-60, and the CPU verifies every share.
  static __device__ float divide(float numerator, float denominator) {
    float inverse = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(denominator));
    inverse = __fmaf_rn(inverse, __fmaf_rn(-denominator, inverse, 1), inverse);
    const float quotient = numerator * inverse;
    return __fmaf_rn(__fmaf_rn(-denominator, quotient, numerator), inverse, quotient);
  }

 private:
  static __device__ u32* get_lane_word(const DeviceScratchpad& scratchpad, u32 offset) {
    return reinterpret_cast<u32*>(scratchpad.bytes + (threadIdx.x % lanes * sizeof(u32)) + offset);
  }
};

}  // namespace sluice::gpu
