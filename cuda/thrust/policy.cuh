#pragma once

#include <thrust/system/cuda/execution_policy.h>

#include <algorithm>
#include <utility>

#include "cuda/thrust/context.hpp"

namespace sluice::gpu {

/// A bump allocator over a context's storage, which resets when all allocations are freed. Stream
/// order prevents a kernel from reusing the memory before the previous one has finished.
class BumpAllocator {
 public:
  using value_type = char;

  explicit BumpAllocator(std::span<char> storage) : storage_(storage) {}

  char* allocate(std::size_t byte_count) {
    constexpr std::size_t alignment = 256;
    if (used_bytes_ + byte_count > storage_.size()) {
      throw_storage_exhausted(byte_count, storage_.size() - std::min(used_bytes_, storage_.size()));
    }
    ++allocation_count_;
    return &storage_[std::exchange(used_bytes_,
                                   (used_bytes_ + byte_count + alignment) & ~(alignment - 1))];
  }

  void deallocate(char* /*allocation*/, std::size_t /*byte_count*/) {
    if (--allocation_count_ == 0) used_bytes_ = 0;
  }

 private:
  std::span<char> storage_;
  std::size_t used_bytes_ = 0;
  std::size_t allocation_count_ = 0;
};

/// An execution policy that does not synchronize unless an algorithm returns a count.
inline auto make_policy(const ThrustContext& context) {
  return thrust::cuda::par_nosync(BumpAllocator{context.temporary_storage}).on(context.stream);
}

}  // namespace sluice::gpu
