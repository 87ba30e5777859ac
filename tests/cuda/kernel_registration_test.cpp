// nvcc compiles a kernel's host and device code separately. If a template argument differs between
// the two, the host names a kernel that does not exist, and only its launch would fail.
#include <set>

#include "cuda/chain/stage_launch.hpp"
#include "tests/support/catch.hpp"

namespace {

std::set<const void*>& get_registered_kernels() {
  static std::set<const void*> kernels;
  return kernels;
}

}  // namespace

// The linker's --wrap option sends the registration of each compiled kernel here, at startup.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
using RegisterFunction = void(void**, const void*, char*, const char*, int, void*, void*, void*,
                              void*, int*);
extern "C" RegisterFunction __real___cudaRegisterFunction;

extern "C" void __wrap___cudaRegisterFunction(void** module, const void* kernel,
                                              char* device_function, const char* name,
                                              int thread_limit, void* thread_index,
                                              void* block_index, void* block_size, void* grid_size,
                                              int* warp_size) {
  get_registered_kernels().insert(kernel);
  __real___cudaRegisterFunction(module, kernel, device_function, name, thread_limit, thread_index,
                                block_index, block_size, grid_size, warp_size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace sluice::test {

TEST_CASE("each stage has exactly one portable kernel, which was compiled") {
  const auto stage = static_cast<chain::Stage>(GENERATE(range(std::size_t{0}, chain::stage_count)));
  for (const bool is_first : {false, true}) {
    if (!(is_first ? chain::can_be_first(stage) : chain::can_follow(stage))) continue;
    CAPTURE(static_cast<int>(stage), is_first);
    std::size_t kernel_count = 0;
    for (const auto find_stage :
         {gpu::find_arithmetic_stage, gpu::find_table_stage, gpu::find_memory_stage})
      kernel_count += get_registered_kernels().count(find_stage({stage, is_first}).function);
    CHECK(kernel_count == 1);
  }
}

}  // namespace sluice::test
