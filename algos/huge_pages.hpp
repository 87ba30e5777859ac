#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>

#include "algos/portable.hpp"

namespace sluice {

template <class T>
using HugePages = std::unique_ptr<T, void (*)(void*)>;

/// Allocates `count` elements for random access. With 4 KiB pages nearly every read would miss the
/// TLB.
template <class T>
HugePages<T> allocate_huge_pages(std::size_t count) {
  constexpr std::size_t page = 2 << 20;
  const std::size_t bytes = divide_rounding_up(count * sizeof(T), page) * page;
  void* const memory = std::aligned_alloc(page, bytes);
  if (memory == nullptr) throw std::bad_alloc{};
  madvise(memory, bytes, MADV_HUGEPAGE);
  return {static_cast<T*>(memory), std::free};
}

}  // namespace sluice
