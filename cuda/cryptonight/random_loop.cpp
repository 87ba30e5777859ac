#include "cuda/cryptonight/random_loop.hpp"

#include "algos/cryptonight/random_program.hpp"
#include "cuda/runtime/device_resource.hpp"

namespace sluice::gpu {

/// The PTX that nvcc generated from kernel_template.cu.
const char* get_cryptonight_ptx_template();

namespace {

/// The current height, the next one, and the previous one for a chain reorganisation.
constexpr std::size_t cached_height_count = 3;

std::shared_ptr<const Cubin> compile_random_loop(u64 height, const ProgressCallback& /*progress*/) {
  return std::make_shared<const Cubin>(compile_ptx(
      get_cryptonight_ptx_template(),
      {{"RANDOM_PROGRAM", cryptonight::RandomProgram::for_height(height).generate_ptx()}}));
}

}  // namespace

RandomLoopCache::RandomLoopCache(const GpuInfo& gpu_info)
    : cubins_(cached_height_count, bind_to_device(gpu_info, compile_random_loop)) {}

std::shared_ptr<const CompiledKernel> RandomLoopCache::get_kernel(u64 height) {
  if (!kernel_ || kernel_height_ != height) {
    previous_kernel_ = kernel_;
    kernel_ = std::make_shared<const CompiledKernel>(*cubins_.get(height), "random_loop_kernel", 0);
    kernel_height_ = height;
  }
  return kernel_;
}

}  // namespace sluice::gpu
