#pragma once

#include "cuda/chain/block_size.hpp"
#include "cuda/chain/bulk_scratchpad.cuh"
#include "cuda/chain/stage_kernel.cuh"
#include "cuda/runtime/vector_access.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {

/// The scratchpads of a warp's hashes, interleaved by entry. An access coalesces only if eight
/// lanes move a 128-byte line together, so lines are staged in shared memory for the lanes that own
/// them.
class WarpScratchpad {
 public:
  static constexpr u32 lanes = 32;
  static constexpr u32 line_vectors = 8;  // Of type uint4.

  /// The odd stride avoids bank conflicts when each lane reads its own line.
  using Lines = std::array<std::array<uint4, line_vectors + 1>, lanes>;

  __device__ WarpScratchpad(Lines& lines, const Scratchpads& scratchpads, u32 entry_lines)
      : lines_(lines), entries_(scratchpads.entries), gap_(scratchpads.gap) {
    const u64 warp_index = ((u64{blockIdx.x} * blockDim.x) + threadIdx.x) / lanes;
    const u32 slot_count = (entries_ + gap_ - 1) / gap_;
    memory_ = scratchpads.memory + (warp_index * slot_count * entry_lines * warp_vectors) +
              (get_owner_lane<0>() * entry_lines * line_vectors) +
              (get_lane_index() % line_vectors);
  }

  __device__ u32 entries() const { return entries_; }
  __device__ u32 gap() const { return gap_; }

  /// `slot` must be the same in all lanes.
  template <std::size_t Size>
  __device__ void store(u32 slot, const Words<Size>& entry) const {
    static_for<0, Size / 32>([&]<std::size_t Line>() {
      __syncwarp();
      static_for<0, line_vectors>([&]<std::size_t I>() {
        lines_[get_lane_index()][I] = get_uint4<(line_vectors * Line) + I>(entry);
      });
      __syncwarp();
      static_for<0, line_vectors>([&]<std::size_t Step>() {
        __stcg(get_address<Size, Line, Step>(slot), get_staged_vector<Step>());
      });
    });
  }

  template <std::size_t Size>
  __device__ Words<Size> load(u32 slot) const {
    std::array<std::array<uint4, line_vectors>, Size / 32> fetched;
    static_for<0, line_vectors>([&]<std::size_t Step>() {
      const u32 owner_slot = __shfl_sync(full_warp_mask, slot, get_owner_lane<Step>());
      static_for<0, Size / 32>([&]<std::size_t Line>() {
        fetched[Line][Step] = __ldcg(get_address<Size, Line, Step>(owner_slot));
      });
    });
    Words<Size> entry;
    static_for<0, Size / 32>([&]<std::size_t Line>() {
      __syncwarp();
      static_for<0, line_vectors>(
          [&]<std::size_t Step>() { get_staged_vector<Step>() = fetched[Line][Step]; });
      __syncwarp();
      static_for<0, line_vectors>([&]<std::size_t I>() {
        set_uint4<(line_vectors * Line) + I>(entry, lines_[get_lane_index()][I]);
      });
    });
    return entry;
  }

 private:
  static constexpr u32 warp_vectors = lanes * line_vectors;

  static __device__ u32 get_lane_index() { return threadIdx.x % lanes; }

  /// The lane whose line this lane helps to transfer in step `Step`.
  template <std::size_t Step>
  static __device__ u32 get_owner_lane() {
    return (Step * lanes / line_vectors) + (get_lane_index() / line_vectors);
  }

  template <std::size_t Step>
  __device__ uint4& get_staged_vector() const {
    return lines_[get_owner_lane<Step>()][get_lane_index() % line_vectors];
  }

  /// An entry's lines are contiguous, which memory serves faster.
  template <std::size_t Size, std::size_t Line, std::size_t Step>
  __device__ uint4* get_address(u32 slot) const {
    return memory_ + (u64{slot} * (Size / 32 * warp_vectors)) + (Step * (Size / 32) * lanes) +
           (Line * line_vectors);
  }

  Lines& lines_;
  u32 entries_;
  u32 gap_;
  uint4* memory_;
};

/// For a stage whose scratchpad entries have `EntryWords` words.
template <std::size_t EntryWords>
struct ScratchpadOps : StageOps {
  static constexpr u32 block_threads = scratchpad_stage_threads;
  static constexpr u32 min_blocks_per_sm = EntryWords == 32 ? 6 : 4;  // More would spill.

  using Storage = std::array<WarpScratchpad::Lines, block_threads / WarpScratchpad::lanes>;

  __device__ ScratchpadOps(Storage& storage, const StageLaunch& launch)
      : StageOps(storage, launch),
        scratchpad(storage[threadIdx.x / WarpScratchpad::lanes], launch.scratchpads,
                   EntryWords / 32) {}

  WarpScratchpad scratchpad;
};

#if __CUDA_ARCH__ == 900
template <>
struct ScratchpadOps<32> : StageOps {
  static constexpr u32 block_threads = scratchpad_stage_threads;
  static constexpr u32 min_blocks_per_sm = 10;

  using Storage = std::array<BulkScratchpad::Lines, block_threads / BulkScratchpad::lanes>;

  __device__ ScratchpadOps(Storage& storage, const StageLaunch& launch)
      : ScratchpadOps(storage, launch,
                      __shfl_sync(full_warp_mask, threadIdx.x / BulkScratchpad::lanes, 0)) {}

  BulkScratchpad scratchpad;

 private:
  __device__ ScratchpadOps(Storage& storage, const StageLaunch& launch, u32 warp)
      : StageOps(storage, launch), scratchpad(storage[warp], launch.scratchpads, warp) {}
};
#endif

}  // namespace sluice::gpu
