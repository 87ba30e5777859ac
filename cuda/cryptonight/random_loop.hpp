#pragma once

#include "algos/resource_cache.hpp"
#include "cuda/gpu_info.hpp"
#include "cuda/runtime/compiled_kernel.hpp"

namespace sluice::gpu {

/// cn/r's main loop, compiled for each height. Only a searcher's thread calls its functions.
class RandomLoopCache {
 public:
  explicit RandomLoopCache(const GpuInfo& gpu_info);

  /// Starts compiling the kernel of `height`. Does not block.
  void prefetch_kernel(u64 height) { cubins_.prefetch(height); }

  /// Blocks until the kernel of `height` is compiled.
  std::shared_ptr<const CompiledKernel> get_kernel(u64 height);

 private:
  // Loading or unloading a kernel may wait for the batches in flight, which last seconds. Both are
  // deferred to the start of a new block, which cancels those batches.
  ResourceCache<u64, Cubin> cubins_;
  std::shared_ptr<const CompiledKernel> kernel_;
  std::shared_ptr<const CompiledKernel> previous_kernel_;
  u64 kernel_height_ = 0;
};

}  // namespace sluice::gpu
