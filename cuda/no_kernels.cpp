// Replaces this directory in a build with SLUICE_KERNELS=OFF.
#include <stdexcept>

#include "cuda/gpu_info.hpp"

namespace sluice::gpu {
namespace {

[[noreturn]] void throw_no_gpu_code() { throw std::runtime_error("this build has no GPU code"); }

}  // namespace

std::vector<GpuInfo> find_gpus() { throw_no_gpu_code(); }

void select_gpu(const GpuInfo& /*gpu_info*/) { throw_no_gpu_code(); }

std::vector<TuningParameter> list_tuning_parameters(const GpuInfo& /*gpu_info*/,
                                                    const Algorithm& /*algorithm*/) {
  throw_no_gpu_code();
}

std::unique_ptr<Searcher> make_searcher(const GpuInfo& /*gpu_info*/, const Algorithm& /*algorithm*/,
                                        const LaunchOptions& /*options*/) {
  throw_no_gpu_code();
}

}  // namespace sluice::gpu
