#pragma once

#include <cuda.h>

#include <array>
#include <string>
#include <vector>

#include "cuda/runtime/stream.hpp"

namespace sluice::gpu {

/// A GPU's machine code.
using Cubin = std::vector<char>;

/// Replaces every occurrence of `placeholder` in a PTX template with `text`.
struct PtxSubstitution {
  std::string_view placeholder;
  std::string text;
};

/// Has the driver compile the template `ptx` for the calling thread's device.
Cubin compile_ptx(std::string ptx, std::initializer_list<PtxSubstitution> substitutions);

/// The kernel `name` of `cubin`, on the calling thread's device. It takes `shared_bytes` of dynamic
/// shared memory.
class CompiledKernel {
 public:
  CompiledKernel(const Cubin& cubin, const char* name, u32 shared_bytes);

  template <class... Parameters>
  void launch_kernel(const Stream& stream, u64 block_count, u32 block_threads,
                     Parameters... parameters) const {
    std::array addresses{static_cast<void*>(&parameters)...};
    launch_untyped_kernel(stream, static_cast<u32>(block_count), block_threads, addresses.data());
  }

 private:
  struct ModuleDeleter {
    void operator()(CUmodule module) const;
  };

  void launch_untyped_kernel(const Stream& stream, u32 block_count, u32 block_threads,
                             void** parameters) const;

  std::unique_ptr<CUmod_st, ModuleDeleter> module_;
  CUfunction function_ = nullptr;
  u32 shared_bytes_;
};

}  // namespace sluice::gpu
