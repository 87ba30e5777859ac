#pragma once

#include "cuda/chain/lyra2_ring.cuh"
#include "cuda/chain/stage_kernel.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {

/// Four adjacent lanes, with one of Lyra2's columns each, and Cells cells in shared memory.
/// SavesRegisters keeps the states of the three waiting hashes in local memory.
template <u32 Cells, u32 Threads, bool SavesRegisters = false>
class QuadThreadGroup {
 public:
  using Row = std::array<u64, 1>;
  using Cell = lyra2::Cell<Row>;
  using Storage = std::array<u64, 3 * Cells * Threads>;

  __device__ explicit QuadThreadGroup(Storage& storage) : storage_(storage) {}

  template <class Function>
  __device__ void run_cooperatively(lyra2::State& state, const Function& function) const {
    transpose(state);
    if constexpr (SavesRegisters) {
      std::array<lyra2::Rows<Row>, lanes> states;
      static_for<0, 16>([&]<std::size_t I>() { states[I % 4][I / 4] = {state[I / 4][I % 4]}; });
      rolled_for<lanes>([&](u32 index) {
        lyra2::Rows<Row> rows = states[index];
        function(rows);
        states[index] = rows;
      });
      static_for<0, 16>([&]<std::size_t I>() { state[I / 4][I % 4] = states[I % 4][I / 4][0]; });
    } else {
      rolled_for<lanes>([&](u32) {
        lyra2::Rows<Row> rows;
        static_for<0, 4>([&]<std::size_t I>() { rows[I] = slice<1>(state[I]); });
        function(rows);
        static_for<0, 4>([&]<std::size_t I>() {
          state[I] = concatenate_arrays(slice<3, 1>(state[I]), rows[I]);
        });
      });
    }
    transpose(state);
  }

  static __device__ void synchronize() { __syncwarp(); }

  static __device__ u32 broadcast_word(const Row& row, u32 column) {
    return __shfl_sync(full_warp_mask, static_cast<u32>(row[0]), column, lanes);
  }

  template <std::size_t Columns>
  static __device__ Row rotate_row(const Row& row) {
    return {__shfl_sync(full_warp_mask, row[0], threadIdx.x + Columns, lanes)};
  }

  static __device__ Row replace_first_column(Row row, Row other) {
    return get_lane_index() == 0 ? other : row;
  }

  __device__ Cell load(u32 cell) const { return read_cell<false>(cell); }
  __device__ Cell load_rotated(u32 cell) const { return read_cell<true>(cell); }
  __device__ void store(u32 cell, const Cell& rows) const { write_cell<false>(cell, rows); }
  __device__ void store_rotated(u32 cell, const Cell& rows) const { write_cell<true>(cell, rows); }

 private:
  static constexpr u32 lanes = 4;

  static __device__ u32 get_lane_index() { return threadIdx.x % lanes; }

  /// This lane's word in `row` of `cell`, or the following word if `Rotated`.
  template <bool Rotated>
  __device__ u64& get_word(u32 cell, u32 row) const {
    const u32 next_word = ((lanes * row) + get_lane_index() + 1) % 12;
    const u32 index = Rotated ? (next_word / lanes * Threads) + (threadIdx.x - get_lane_index()) +
                                    (next_word % lanes)
                              : (row * Threads) + threadIdx.x;
    return (&storage_[index])[3 * Threads * cell];
  }

  template <bool Rotated>
  __device__ Cell read_cell(u32 cell) const {
    return {
        {{get_word<Rotated>(cell, 0)}, {get_word<Rotated>(cell, 1)}, {get_word<Rotated>(cell, 2)}}};
  }

  template <bool Rotated>
  __device__ void write_cell(u32 cell, const Cell& rows) const {
    static_for<0, 3>([&]<std::size_t I>() { get_word<Rotated>(cell, I) = rows[I][0]; });
  }

  /// Converts between one state per lane and one column of all four states per lane, using the idle
  /// matrix as a buffer. This access order has no bank conflicts.
  __device__ void transpose(lyra2::State& state) const {
    const auto get_element = [&](u32 row, u32 column, u32 step) -> u64& {
      return storage_[(((lanes * row) + column) * Threads) + (threadIdx.x ^ step)];
    };
    synchronize();
    static_for<0, 16>(
        [&]<std::size_t I>() { get_element(I / 4, I % 4, I % 4) = state[I / 4][I % 4]; });
    synchronize();
    static_for<0, 16>([&]<std::size_t I>() {
      state[I / 4][I % 4] = get_element(I / 4, get_lane_index(), I % 4);
    });
    synchronize();
  }

  Storage& storage_;
};

template <class ThreadGroup, u32 Threads>
struct Lyra2Ops : StageOps {
  static constexpr u32 block_threads = Threads;
  static constexpr u32 min_blocks_per_sm = 4;

  using Storage = typename ThreadGroup::Storage;

  __device__ Lyra2Ops(Storage& storage, const StageLaunch& launch)
      : StageOps(storage, launch), thread_group{storage} {}

  ThreadGroup thread_group;
};

/// For 4 by 4 cells. The matrices fill the 48 KiB of shared memory that a block can have on any
/// GPU. A multiplication has a higher latency than a shift, and only this size leaves enough
/// resident warps to hide it.
using SmallLyra2Ops =
    DotProductMath<make_distance_mask(8, 16), Lyra2Ops<QuadThreadGroup<16, 128>, 128>>;

inline constexpr u32 lyra2_shared_rows = count_lyra2_shared_rows(compiled_architecture);
inline constexpr bool has_lyra2_ring = lyra2_shared_rows < 8;

/// For 8 by 8 cells.
struct LargeLyra2Ops : Lyra2Ops<QuadThreadGroup<8 * lyra2_shared_rows, 32, has_lyra2_ring>, 32> {
  using Lyra2Ops::Lyra2Ops;

  template <class Hash, class Rows>
    requires(lyra2_shared_rows < Hash::size)
  __device__ auto make_matrix_processor(Rows& rows) const {
    return Lyra2RingProcessor<Hash, decltype(thread_group), StageOps>{thread_group, *this, rows};
  }
};

}  // namespace sluice::gpu
