// Macros, types and loops for source that compiles for both the CPU and the GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#ifdef __CUDACC__
#define SLUICE_HD __host__ __device__ __forceinline__
#define SLUICE_OUTLINED __host__ __device__ __noinline__
#else
#define SLUICE_HD inline
#define SLUICE_OUTLINED
#endif

// Loop pragmas for device code: disable unrolling of a large body, or force unrolling.
#ifdef __CUDA_ARCH__
#define SLUICE_KEEP_LOOP _Pragma("unroll 1")
#define SLUICE_UNROLL_ON_GPU _Pragma("unroll")
#else
#define SLUICE_KEEP_LOOP
#define SLUICE_UNROLL_ON_GPU
#endif

namespace sluice {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
__extension__ using u128 = unsigned __int128;

template <std::size_t Begin, class Body, std::size_t... I>
SLUICE_HD constexpr void for_each_index(const Body& body, std::index_sequence<I...> /*indices*/) {
  (body.template operator()<Begin + I>(), ...);
}

/// Calls `body.operator()<I>()` for each I in [Begin, End). Because I is a constant, table entries
/// become immediates and arrays stay in registers.
template <std::size_t Begin, std::size_t End, class Body>
SLUICE_HD constexpr void static_for(const Body& body) {
  for_each_index<Begin>(body, std::make_index_sequence<End - Begin>{});
}

/// Calls `body(i)` for each i in [0, Count). Not unrolled on a GPU, so that the code fits the
/// instruction cache.
template <u32 Count, class Body>
SLUICE_HD constexpr void rolled_for(const Body& body) {
  SLUICE_KEEP_LOOP
  for (u32 i = 0; i < Count; ++i) body(i);
}

/// Returns a copy of Table that both host and device code can index at run time. Its alignment lets
/// a GPU load four words with one instruction.
template <const auto& Table>
SLUICE_HD const auto& get_runtime_table() {
  alignas(16) static constexpr auto copy = Table;
  return copy;
}

SLUICE_HD constexpr u64 divide_rounding_up(u64 dividend, u64 divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// Subrange `index` of a range that is split into `count` nearly equal subranges.
struct RangeSplit {
  u32 index = 0;
  u32 count = 1;

  template <class Integer>
  SLUICE_HD constexpr Integer begin(Integer size) const {
    return static_cast<Integer>(u64{size} * index / count);
  }

  template <class Integer>
  SLUICE_HD constexpr Integer end(Integer size) const {
    return RangeSplit{index + 1, count}.begin(size);
  }
};

}  // namespace sluice
