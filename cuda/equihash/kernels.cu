#include "algos/equihash/solver.hpp"
#include "cuda/equihash/kernels.hpp"
#include "cuda/runtime/lane_pair.cuh"

namespace sluice::gpu::equihash {
namespace {

using sluice::equihash::Layer;
using sluice::equihash::Params;

template <u32 Size>
struct ThreadBlock {
  static constexpr u32 size = Size;

  static __device__ u32 get_rank() { return threadIdx.x; }
  static __device__ void synchronize() { __syncthreads(); }
  static __device__ u32 fetch_add(u32& word, u32 addend) { return atomicAdd(&word, addend); }
  static __device__ void store_xor(u32& word, u32 operand) { atomicXor(&word, operand); }

  template <class Entry>
  static __device__ void store_entry(Entry* entries, u32 index, const Entry& entry) {
    using sluice::equihash::no_entry_index;
    if constexpr (sizeof(Entry) == sizeof(Words<8>)) {
      store_with_pair(reinterpret_cast<uint4*>(entries), 2 * index,
                      concatenate_arrays(Words<1>{entry.reference}, entry.hash),
                      2 * no_entry_index);
    } else if (index != no_entry_index) {
      entries[index] = entry;
    }
  }
};

constexpr u32 generation_threads = 256;
constexpr u32 recovery_block_count = 2048;

/// A round keeps its bucket in registers: 64 for each thread, or 80 for the widest entries.
template <class Source>
struct RoundOccupancy {
  static constexpr u32 block_count = Source::layout.get_group_count() < 1024 ? 3 : 2;
  static constexpr u32 block_threads = (Source::layout.entry_words > 4 ? 768 : 1024) / block_count;
};

template <u32 K>
constexpr u32 recovery_threads = std::min(1U << K, 256U);

/// A stop request leaves the buckets empty, so the rounds do not test for one.
template <u32 N, u32 K>
__global__ void __launch_bounds__(generation_threads) generation_kernel(const SolverLaunch launch) {
  constexpr u32 threads_per_relay = 256 * generation_threads;
  const u32 digest_index = (blockIdx.x * generation_threads) + threadIdx.x;
  if (digest_index % threads_per_relay == 0) launch.stop.relay_request();
  if (__any_sync(full_warp_mask, launch.stop.is_requested())) return;
  sluice::equihash::generate_leaf_entries<N, K, ThreadBlock<generation_threads>>(
      launch.workspace, launch.midstate, digest_index);
}

template <u32 N, u32 K, u32 Index, u32 Threads, u32 BlockCount>
__global__ void __launch_bounds__(Threads, BlockCount) round_kernel(const SolverLaunch launch) {
  __shared__ sluice::equihash::Round<N, K, Index, ThreadBlock<Threads>> round;
  round.collide_bucket(launch.workspace, blockIdx.x);
}

template <u32 N, u32 K, u32 Threads>
__global__ void __launch_bounds__(Threads) recovery_kernel(const SolverLaunch launch) {
  constexpr u32 index_count = 1 << K;
  __shared__ sluice::equihash::Recovery<N, K, ThreadBlock<Threads>> recovery;
  __shared__ u32 slot;
  const u32 candidate_count =
      std::min(*launch.workspace.candidate_count, +sluice::equihash::max_candidate_count);
  for (u32 index = blockIdx.x; index < candidate_count; index += gridDim.x) {
    const bool is_solution = recovery.recover_solution(launch.workspace, launch.midstate,
                                                       launch.workspace.candidates[index]);
    if (is_solution && threadIdx.x == 0) slot = atomicAdd(launch.output.count, 1);
    __syncthreads();
    if (is_solution && slot < launch.output.capacity) {
      u32* const record = launch.output.records + (u64{slot} * (1 + index_count));
      if (threadIdx.x == 0) record[0] = launch.nonce_offset;
      for (u32 i = threadIdx.x; i < index_count; i += Threads)
        record[1 + i] = recovery.get_indices()[i];
    }
    __syncthreads();
  }
}

template <u32 N, u32 K, u32 Index>
SolverKernel get_round_kernel() {
  using Occupancy = RoundOccupancy<Layer<N, K, Index>>;
  return {round_kernel<N, K, Index, Occupancy::block_threads, Occupancy::block_count>,
          Layer<N, K, Index>::layout.get_bucket_count(), Occupancy::block_threads};
}

template <u32 N, u32 K, u32... Index>
SolverKernels list_kernels(std::integer_sequence<u32, Index...> /*layers*/) {
  const auto generation_block_count =
      static_cast<u32>(divide_rounding_up(Params{N, K}.get_digest_count(), generation_threads));
  return {
      {{generation_kernel<N, K>, generation_block_count, generation_threads},
       get_round_kernel<N, K, Index>()...,
       {recovery_kernel<N, K, recovery_threads<K>>, recovery_block_count, recovery_threads<K>}}};
}

}  // namespace

SolverKernels get_solver_kernels(const Params& params) {
  SolverKernels kernels{};
  sluice::equihash::visit_params(params, [&]<u32 N, u32 K>() {
    kernels = list_kernels<N, K>(std::make_integer_sequence<u32, K>{});
  });
  return kernels;
}

}  // namespace sluice::gpu::equihash
