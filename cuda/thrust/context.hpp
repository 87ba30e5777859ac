#pragma once

#include <cuda_runtime_api.h>

#include <span>

namespace sluice::gpu {

/// The stream and temporary storage of a Thrust call. Without the storage it would call cudaMalloc
/// and cudaFree, which wait for all batches in flight.
struct ThrustContext {
  cudaStream_t stream;
  std::span<char> temporary_storage;  ///< In device memory.
};

/// Throws `std::length_error`. It is defined in a .cpp file, where `std::format` may be used.
[[noreturn]] void throw_storage_exhausted(std::size_t requested_bytes, std::size_t available_bytes);

}  // namespace sluice::gpu
