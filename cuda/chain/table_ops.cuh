// Ops for the stages that use lookup tables in shared memory.
#pragma once

#include "cuda/chain/stage_kernel.cuh"
#include "cuda/runtime/shared_table.cuh"

namespace sluice::gpu {

/// Amortises a block's table initialisation over several hashes per thread.
struct MultiHashOps : StageOps {
  static constexpr u32 hashes_per_thread = 4;
  using StageOps::StageOps;
};

/// For a stage that needs over 128 registers, and so leaves none for another stage.
template <const auto& Table>
class LongTableOps : public StageOps {
 public:
  static constexpr u32 min_blocks_per_sm = 1;

  using Storage = typename SharedTable<Table>::Storage;

  __device__ LongTableOps(Storage& storage, const StageLaunch& launch)
      : StageOps(storage, launch), table_(storage) {}

  template <const auto& Requested>
  __device__ SharedTable<Requested> table() const {
    return table_;
  }

 private:
  SharedTable<Table> table_;
};

/// The base of the Ops of the lookup stages.
struct LookupOps : StageOps {
  static constexpr u32 block_threads = 512;
  static constexpr u32 min_blocks_per_sm = 0;  ///< With any minimum, ptxas spills.
  static constexpr bool is_lookup = true;

  using StageOps::StageOps;

  template <class Element>
  static __device__ Element* get_dynamic_storage() {
    extern __shared__ uint4 dynamic_storage[];  // NOLINT(modernize-avoid-c-arrays)
    return reinterpret_cast<Element*>(dynamic_storage);
  }
};

/// A table with a copy for each bank.
inline constexpr u32 replicated_table_bytes = 256 * bank_row_bytes;

/// Stores as many rotations of Table as fit: see rotated_rows.hpp.
template <const auto& Table>
class TableOps : public LookupOps {
  using Entry = std::remove_cvref_t<decltype(Table[0])>;

 public:
  struct View {
    static constexpr int rotation_count =
        get_lookup_bytes(compiled_architecture) / replicated_table_bytes;

    u32 copy_address;

    template <int Byte, class Word>
    __device__ Entry look_up(Word word) const {
      return load_shared_entry<Entry, bank_row_bytes, Byte>(
          copy_address, word, Byte % rotation_count * replicated_table_bytes);
    }
  };

  __device__ TableOps(Storage& storage, const StageLaunch& launch) : LookupOps(storage, launch) {
    struct alignas(uint4) Vector {
      std::array<Entry, sizeof(uint4) / sizeof(Entry)> entries;
    };
    constexpr u32 vector_count = replicated_table_bytes / sizeof(Vector);
    for (u32 i = threadIdx.x; i < vector_count; i += blockDim.x) {
      Entry entry = get_runtime_table<Table>()[i / (vector_count / 256)];
      static_for<0, View::rotation_count>([&]<std::size_t Rotation>() {
        Vector vector;
        vector.entries.fill(entry);
        get_dynamic_storage<Vector>()[(Rotation * vector_count) + i] = vector;
        entry = rotl<8>(entry);
      });
    }
    __syncthreads();
  }

  template <const auto& Requested>
  __device__ View table() const {
    return {get_shared_address(get_dynamic_storage<Entry>() +
                               (threadIdx.x % (bank_row_bytes / sizeof(Entry))))};
  }
};

/// For a table whose own layout avoids bank conflicts.
template <const auto& Table>
class TableCopyOps : public MultiHashOps {
 public:
  using Storage = std::remove_cvref_t<decltype(Table)>;

  __device__ TableCopyOps(Storage& storage, const StageLaunch& launch)
      : MultiHashOps(storage, launch), copy_(storage) {
    for (u32 i = threadIdx.x; i < sizeof storage / sizeof(u64); i += block_threads) {
      reinterpret_cast<u64*>(&storage)[i] =
          reinterpret_cast<const u64*>(&get_runtime_table<Table>())[i];
    }
    __syncthreads();
  }

  template <const auto& Requested>
  __device__ const Storage& get_table_copy() const {
    return copy_;
  }

 private:
  const Storage& copy_;
};

/// Eight tables of 64-bit entries, each stored twice across the banks. A copy per thread would not
/// fit, so eight adjacent threads visit the lanes of their states in eight different orders and
/// never read the same table at once.
template <const auto& Tables>
class LaneTableOps : public LookupOps {
 public:
  /// On Blackwell, Streebog needs over 128 registers.
  static constexpr u32 block_threads = compiled_architecture >= 100 ? 384 : 512;

  struct View {
    Words<8> bases;

    static __device__ std::array<u64, 8> arrange_lanes(std::array<u64, 8> state) {
      static_for<0, 3>([&]<std::size_t Bit>() {
        const bool should_swap = ((threadIdx.x >> Bit) & 1) != 0;
        const std::array<u64, 8> previous = state;
        static_for<0, 8>([&]<std::size_t I>() {
          state[I] = should_swap ? previous[I ^ (1 << Bit)] : previous[I];
        });
      });
      return state;
    }

    template <std::size_t Lane, int Byte>
    __device__ u64 look_up(u64 lane) const {
      return load_shared_entry<u64, bank_row_bytes, Byte>(bases[Lane], lane);
    }
  };

  __device__ LaneTableOps(Storage& storage, const StageLaunch& launch)
      : LookupOps(storage, launch) {
    u64* const entries = get_dynamic_storage<u64>();
    for (u32 i = threadIdx.x; i < replicated_table_bytes / sizeof(u64); i += blockDim.x)
      entries[i] = get_runtime_table<Tables>()[i % 8][i / 16];
    static_for<0, 8>([&]<std::size_t Lane>() {
      view_.bases[Lane] = get_shared_address(&entries[(threadIdx.x % 16) ^ Lane]);
    });
    __syncthreads();
  }

  template <const auto& Requested>
  __device__ View lane_tables() const {
    return view_;
  }

 private:
  View view_;
};

}  // namespace sluice::gpu
