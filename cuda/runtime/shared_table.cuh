#pragma once

#include "algos/ops.hpp"

namespace sluice::gpu {

/// Loads the entry at the shared-memory address `base + Stride * (byte Byte of word) + offset`.
template <class Entry, u32 Stride, int Byte, class Word>
__device__ Entry load_shared_entry(u32 base, Word word, u32 offset = 0) {
#if __CUDA_ARCH__ >= 610
  // One dot product extracts the byte, scales it and adds `base`, off the integer pipe.
  const u32 address =
      __dp4a(static_cast<u32>(word >> (Byte / 4 * 32)), Stride << (Byte % 4 * 8), base);
#else
  const u32 address = base + (get_byte<Byte>(word) * Stride);
#endif
  return *static_cast<const Entry*>(__cvta_shared_to_generic(address + offset));
}

__device__ inline u32 get_shared_address(const void* pointer) {
  return static_cast<u32>(__cvta_generic_to_shared(pointer));
}

/// The combined width of the 32 shared-memory banks.
inline constexpr u32 bank_row_bytes = 128;

/// A table of 256 entries in shared memory. With copies interleaved across all banks, lookups have
/// no bank conflicts.
template <const auto& Table, u32 Copies = bank_row_bytes / sizeof(Table[0])>
class SharedTable {
 public:
  using Entry = std::remove_cvref_t<decltype(Table[0])>;
  using Storage = std::array<Entry, 256 * Copies>;

  /// All threads of the block must call this: it is a barrier.
  __device__ explicit SharedTable(Storage& storage)
      : copy_address_(get_shared_address(&storage[threadIdx.x % Copies])) {
    for (u32 i = threadIdx.x; i < storage.size(); i += blockDim.x) {
      storage[i] = get_runtime_table<Table>()[i / Copies];
    }
    __syncthreads();
  }

  template <int Byte, class Word>
  __device__ Entry look_up(Word word) const {
    return load_shared_entry<Entry, Copies * sizeof(Entry), Byte>(copy_address_, word);
  }

 private:
  u32 copy_address_;
};

}  // namespace sluice::gpu
