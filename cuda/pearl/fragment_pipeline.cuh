// Streams the operands of `mma.sync` from global memory through a ring of stages in shared memory.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "cuda/pearl/kernels.hpp"

namespace sluice::gpu::pearl {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
inline constexpr bool has_asynchronous_copies = false;
#else
inline constexpr bool has_asynchronous_copies = true;
#endif

/// One lane's part of 32 columns of a panel.
using Fragment = std::array<uint4, 4>;

struct Fragments {
  Fragment a;
  Fragment b;
};

inline constexpr u32 mma_block_threads = mma_geometry.get_block_threads();

/// A slice is one stage of one panel.
inline constexpr u32 fragment_slice_bytes = panel_rows * mma_geometry.stage_columns;
inline constexpr u32 stages_per_part = panel_bytes / fragment_slice_bytes;

/// Copies the slices of PanelCount panels to shared memory, one of each at a time. A warp's vectors
/// are consecutive, so that its addresses differ by immediate offsets.
template <u32 PanelCount>
class SliceCopier {
 public:
  /// Starts at panel `panel` of `matrix`. The slices go to `first_slice` and up of a stage.
  __device__ SliceCopier(const uint4* matrix, u32 panel, u32 first_slice) : next_panel_(panel) {
    const u32 offset =
        ((threadIdx.x / 32 * 32 * vector_count) + (threadIdx.x % 32)) * u32{sizeof(uint4)};
    source_ = reinterpret_cast<const u8*>(matrix) +
              (((panel + (offset / fragment_slice_bytes)) * panel_bytes) +
               (offset % fragment_slice_bytes));
    destination_offset_ = (first_slice * fragment_slice_bytes) + offset;
  }

  /// Sets the panel that follows the last slice.
  __device__ void enqueue_panel(u32 panel) {
    last_stride_ =
        static_cast<int>(((panel - next_panel_ - 1) * panel_bytes) + fragment_slice_bytes);
    next_panel_ = panel;
  }

  __device__ void start_copy(u8* stage, bool is_last_slice) {
    const auto* const source = reinterpret_cast<const uint4*>(source_);
    static_for<0, vector_count>([&]<u32 I>() {
      if constexpr (has_asynchronous_copies) {
        __pipeline_memcpy_async(get_destination(stage) + (32 * I), source + (32 * I),
                                sizeof(uint4));
      } else {
        vectors_[I] = __ldcg(source + (32 * I));
      }
    });
    source_ += is_last_slice ? last_stride_ : int{fragment_slice_bytes};
  }

  /// Completes a copy that is in flight in registers.
  __device__ void store_vectors(u8* stage) const {
    static_for<0, vector_count>([&]<u32 I>() { get_destination(stage)[32 * I] = vectors_[I]; });
  }

 private:
  static constexpr u32 vector_count =
      PanelCount * fragment_slice_bytes / sizeof(uint4) / mma_block_threads;

  __device__ uint4* get_destination(u8* stage) const {
    return reinterpret_cast<uint4*>(stage + destination_offset_);
  }

  const u8* source_;
  u32 destination_offset_;
  u32 next_panel_;
  int last_stride_ = 0;
  std::array<uint4, vector_count> vectors_{};
};

/// The copies run ahead of the reads, into the next part.
class FragmentPipeline {
 public:
  /// `part` has the first panels of A and of B. Its stage 0 is current on return.
  __device__ FragmentPipeline(const ProductLaunch& launch, uint2 part)
      : a_(launch.a, part.x, 0), b_(launch.b, part.y, a_panels) {
    static_for<0, stage_count - 1>([&]<u32 I>() { start_copy(I, I * stage_bytes); });
    advance_to_stage(0);
  }

  /// Called before each part, with the part that follows it.
  __device__ void enqueue_part(uint2 part) {
    a_.enqueue_panel(part.x);
    b_.enqueue_panel(part.y);
  }

  /// A block-wide barrier, after which the previous stage is overwritten. `index` counts the stages
  /// of the current part, and `stages_per_part` is stage 0 of the next.
  __device__ void advance_to_stage(u32 index) {
    const u32 previous_offset = offset_;
    offset_ = offset_ == last_offset ? 0 : offset_ + stage_bytes;
    if constexpr (has_asynchronous_copies) {
      __pipeline_wait_prior(stage_count - 2);
    } else {
      a_.store_vectors(get_stages() + offset_);
      b_.store_vectors(get_stages() + offset_);
    }
    __syncthreads();
    start_copy(index + stage_count - 1, previous_offset);
  }

  /// Called before the block exits, which releases its shared memory.
  __device__ static void drain_copies() { __pipeline_wait_prior(0); }

  /// This warp's operands for half `half` of the current stage's columns.
  __device__ Fragments read_fragments(u32 half) const {
    const u8* const columns = get_stages() + offset_ + (half * fragment_slice_bytes / 2);
    const auto read_fragment = [&](u32 lane_offset) {
      const auto* const source = reinterpret_cast<const uint4*>(columns + lane_offset);
      return Fragment{source[0], source[32], source[64], source[96]};
    };
    return {read_fragment(lane_offset_a_), read_fragment(lane_offset_b_)};
  }

 private:
  static constexpr u32 a_panels = mma_geometry.block_panels;
  static constexpr u32 stage_count = has_asynchronous_copies ? mma_geometry.max_stage_count : 2;
  static constexpr u32 stage_bytes = mma_geometry.get_stage_bytes();
  static constexpr u32 last_offset = (stage_count - 1) * stage_bytes;

  __device__ static u8* get_stages() {
    extern __shared__ __align__(16) u8 fragment_stages[];  // NOLINT(modernize-avoid-c-arrays)
    return fragment_stages;
  }

  __device__ static u32 get_lane_offset(u32 slice) {
    return (slice * fragment_slice_bytes) + (threadIdx.x % 32 * u32{sizeof(uint4)});
  }

  __device__ void start_copy(u32 index, u32 offset) {
    a_.start_copy(get_stages() + offset, index == stages_per_part - 1);
    b_.start_copy(get_stages() + offset, index == stages_per_part - 1);
    __pipeline_commit();
  }

  SliceCopier<a_panels> a_;
  SliceCopier<strip_panels> b_;
  u32 lane_offset_a_ = get_lane_offset(threadIdx.x / 32 / strip_panels);
  u32 lane_offset_b_ = get_lane_offset(a_panels + (threadIdx.x / 32 % strip_panels));
  u32 offset_ = last_offset;  ///< Of the current stage.
};

}  // namespace sluice::gpu::pearl
