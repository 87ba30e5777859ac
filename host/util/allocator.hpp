#pragma once

#include <malloc.h>

namespace sluice {

/// Makes malloc return each large block to the system when it is freed. By default glibc raises
/// that threshold to 32 MiB, and every thread's heap then keeps its peak size. Few arenas, each
/// trimmed early, bound the free memory that smaller blocks leave behind.
inline void limit_heap_retention() {
  constexpr int large_block_bytes = 1 << 20;
  constexpr int max_arena_count = 4;
  mallopt(M_MMAP_THRESHOLD, large_block_bytes);
  mallopt(M_TRIM_THRESHOLD, 2 * large_block_bytes);
  mallopt(M_ARENA_MAX, max_arena_count);
}

}  // namespace sluice
