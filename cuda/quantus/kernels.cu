#include "cuda/quantus/search_kernel.cuh"
#include "cuda/quantus/tensor_rounds.cuh"
#include "cuda/runtime/error.hpp"

namespace sluice::gpu::quantus {
namespace {

__global__ void compute_exact_digest(const State midstate, std::span<Candidate> candidates) {
  const u32 index = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (index >= candidates.size()) return;
  candidates[index].digest = get_digest(absorb_counter(midstate, candidates[index].nonce));
}

}  // namespace

SearchKernel get_integer_kernel() { return search_nonces<IntegerPartialRounds>; }

SearchKernel get_tensor_kernel() { return search_nonces<TensorPartialRounds>; }

void compute_exact_digests(const ThrustContext& context, const State& midstate,
                           std::span<Candidate> candidates) {
  constexpr u32 thread_count = 128;
  const auto block_count = static_cast<u32>(divide_rounding_up(candidates.size(), thread_count));
  compute_exact_digest<<<block_count, thread_count, 0, context.stream>>>(midstate, candidates);
  SLUICE_CUDA(cudaGetLastError());
}

}  // namespace sluice::gpu::quantus
