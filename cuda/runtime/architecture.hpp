// Properties of GPU architectures, which are numbers such as 86.
#pragma once

namespace sluice::gpu {

#ifdef __CUDA_ARCH__
inline constexpr int compiled_architecture = __CUDA_ARCH__ / 10;
#else
inline constexpr int compiled_architecture = 0;
#endif

/// Whether a multiprocessor has 164 KiB of shared memory or more. GeForce GPUs have 100 KiB at
/// most.
constexpr bool has_large_shared_memory(int architecture) {
  return architecture == 80 || architecture == 90 || architecture / 10 == 10;
}

}  // namespace sluice::gpu
