// The product kernel for all GPUs. Each warp multiplies one panel of A by one of B, which its block
// streams through shared memory.
#include "cuda/pearl/accumulators.cuh"
#include "cuda/pearl/fragment_pipeline.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu::pearl {
namespace {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
/// Adds the product of 8 rows of `a` and 8 rows of `b`, over 16 columns, to `d`.
__device__ __forceinline__ void multiply_8x8(u32& d0, u32& d1, u32 a, u32 b) {
#if __CUDA_ARCH__ >= 750
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+r"(d0), "+r"(d1)
      : "r"(a), "r"(b));
#else
  const u32 lane = threadIdx.x % 32;
  rolled_for<4>([&](u32 word) {
    const u32 row = __shfl_sync(full_warp_mask, a, (lane / 4 * 4) + word);
    const u32 column0 = __shfl_sync(full_warp_mask, b, (lane % 4 * 8) + word);
    const u32 column1 = __shfl_sync(full_warp_mask, b, (lane % 4 * 8) + 4 + word);
    for (u32 shift = 0; shift < 32; shift += 8) {
      d0 += static_cast<std::int8_t>(row >> shift) * static_cast<std::int8_t>(column0 >> shift);
      d1 += static_cast<std::int8_t>(row >> shift) * static_cast<std::int8_t>(column1 >> shift);
    }
  });
#endif
}
#endif

/// Adds the product of 16 rows of `a` and 8 rows of `b`, over 32 columns, to `d[0]` to `d[3]`.
// NOLINTNEXTLINE(readability-non-const-parameter): an output of the instruction
__device__ __forceinline__ void multiply_16x8(u32* d, uint4 a, uint2 b) {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
#else
  multiply_8x8(d[0], d[1], a.x, b.x);
  multiply_8x8(d[2], d[3], a.y, b.x);
  multiply_8x8(d[0], d[1], a.z, b.y);
  multiply_8x8(d[2], d[3], a.w, b.y);
#endif
}

__device__ __forceinline__ void multiply_fragments(Accumulators& accumulators,
                                                   const Fragments& fragments) {
  const Fragment& a = fragments.a;
  static_for<0, 16>([&]<u32 I>() {
    const uint4 pair = fragments.b[I % 4];
    multiply_16x8(&accumulators[8 * I], a[I / 4], {pair.x, pair.y});
    multiply_16x8(&accumulators[(8 * I) + 4], a[I / 4], {pair.z, pair.w});
  });
}

/// Computes one tile in each thread. `fragments` has its first columns, and receives those of the
/// next tile.
__device__ __forceinline__ Transcript multiply_part(FragmentPipeline& pipeline,
                                                    Fragments& fragments) {
  constexpr u32 stages_per_step = search::rank / mma_geometry.stage_columns;
  Accumulators accumulators{};
  Transcript transcript;
  rolled_for<search::step_count>([&](u32 step) {
    static_for<0, stages_per_step>([&]<u32 I>() {
      // Each read is in flight during the products that follow it.
      const Fragments second_fragments = pipeline.read_fragments(1);
      multiply_fragments(accumulators, fragments);
      pipeline.advance_to_stage((step * stages_per_step) + I + 1);
      fragments = pipeline.read_fragments(0);
      multiply_fragments(accumulators, second_fragments);
    });
    transcript[step] = xor_accumulators(accumulators);
  });
  return transcript;
}

__global__ void __launch_bounds__(mma_block_threads, 1)
    multiply_with_mma(const ProductLaunch launch) {
  if (!*launch.is_claimed) return;
  constexpr u32 part_tiles = mma_geometry.get_part_tiles();
  constexpr u32 part_rows = mma_geometry.get_part_rows();
  const u32 last_index = (launch.end_tile - 1) / part_tiles;
  u32 index = (launch.begin_tile / part_tiles) + blockIdx.x;
  FragmentPipeline pipeline{launch, launch.locate_part(index, part_rows)};
  Fragments fragments = pipeline.read_fragments(0);
  for (; index <= last_index; index += gridDim.x) {
    pipeline.enqueue_part(launch.locate_part(std::min(index + gridDim.x, last_index), part_rows));
    launch.submit_transcript((index * part_tiles) + threadIdx.x,
                             multiply_part(pipeline, fragments));
  }
  FragmentPipeline::drain_copies();
}

}  // namespace

ProductKernel get_mma_kernel() { return multiply_with_mma; }

}  // namespace sluice::gpu::pearl
