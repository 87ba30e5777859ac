// cn/r's main loop, with a placeholder for the program of a height.
#include "cuda/cryptonight/main_loop.cuh"

namespace sluice::gpu {
namespace {

/// The PTX registers are named as in RandomProgram::generate_ptx.
struct SplicedProgram {
  __device__ SplicedProgram() { asm volatile(".reg .b32 value<9>;"); }

  static __device__ void run(cryptonight::ProgramRegisters& registers) {
    static_for<0, cryptonight::program_register_count>([&]<std::size_t I>() {
      const u32 value = registers[I];
      asm volatile("mov.b32 value%0, %1;" ::"n"(I), "r"(value));
    });
    asm volatile("RANDOM_PROGRAM");
    static_for<0, cryptonight::program_target_count>([&]<std::size_t I>() {
      u32 value = 0;  // NOLINT(misc-const-correctness): the PTX sets it
      asm volatile("mov.b32 %0, value%1;" : "=r"(value) : "n"(I));
      registers[I] = value;
    });
  }
};

}  // namespace

extern "C" __global__ void __launch_bounds__(max_loop_threads, 1)
    random_loop_kernel(const HashBatch hash_batch, const IterationRange iteration_range) {
  run_main_loop<cryptonight::Base::random>(hash_batch, iteration_range, SplicedProgram{});
}

}  // namespace sluice::gpu
