#pragma once

#include <cuda_pipeline_primitives.h>

#include "cuda/chain/stage_launch.hpp"
#include "cuda/runtime/vector_access.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {

/// WarpScratchpad for Hopper and entries of one 128-byte line. The lines move between shared and
/// global memory without passing through registers, which saves power.
class BulkScratchpad {
 public:
  static constexpr u32 lanes = 32;
  static constexpr u32 line_vectors = 8;  // Of type uint4.

  /// One slot of all lanes, in its layout in global memory.
  struct alignas(128) Lines : std::array<uint4, std::size_t{lanes} * line_vectors> {};

  /// `warp` is the index in the block, and must be known to the compiler as warp-uniform.
  __device__ BulkScratchpad(Lines& lines, const Scratchpads& scratchpads, u32 warp)
      : lines_(lines),
        entries_(scratchpads.entries),
        gap_(scratchpads.gap),
        slot_count_((entries_ + gap_ - 1) / gap_),
        slots_(reinterpret_cast<Lines*>(scratchpads.memory) +
               (((u64{blockIdx.x} * (blockDim.x / lanes)) + warp) * slot_count_)) {}

  __device__ u32 entries() const { return entries_; }
  __device__ u32 gap() const { return gap_; }

  /// `slot` must be the same in all lanes. The last slot completes all stores.
  __device__ void store(u32 slot, const Words<32>& entry) const {
    asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
    __syncwarp();
    static_for<0, line_vectors>([&]<u32 I>() { get_own_vector(I) = get_uint4<I>(entry); });
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    asm volatile(
        "{ .reg .pred is_elected; elect.sync _|is_elected, 0xffffffff;"
        "@is_elected cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
        "cp.async.bulk.commit_group; }" ::"l"(slots_ + slot),
        "r"(static_cast<u32>(__cvta_generic_to_shared(&lines_))), "n"(sizeof(Lines))
        : "memory");
    if (slot == slot_count_ - 1)
      asm volatile("cp.async.bulk.wait_group 0; fence.proxy.async;" ::: "memory");
  }

  /// Each group of eight lanes moves its own eight lines, one at a time.
  template <std::size_t Size>
  __device__ Words<Size> load(u32 slot) const {
    const u32 lane = threadIdx.x % lanes;
    const u32 first = (lane / line_vectors * line_vectors * line_vectors) + (lane % line_vectors);
    const uint4* const sources = slots_->data() + first;
    __syncwarp();
    static_for<0, line_vectors>([&]<u32 I>() {
      const u64 owner_slot = __shfl_sync(full_warp_mask, slot, I, line_vectors);
      __pipeline_memcpy_async(&lines_[first + (I * line_vectors)],
                              sources + (owner_slot * lines_.size()) + (I * line_vectors),
                              sizeof(uint4));
    });
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncwarp();
    Words<Size> entry;
    static_for<0, line_vectors>([&]<u32 I>() { set_uint4<I>(entry, get_own_vector(I)); });
    return entry;
  }

 private:
  /// The swizzle avoids bank conflicts.
  __device__ uint4& get_own_vector(u32 index) const {
    const u32 lane = threadIdx.x % lanes;
    return lines_[(lane * line_vectors) + (index ^ (lane % line_vectors))];
  }

  Lines& lines_;
  u32 entries_;
  u32 gap_;
  u32 slot_count_;
  Lines* slots_;
};

}  // namespace sluice::gpu
