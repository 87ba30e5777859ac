// A warp evaluates its group's polynomial and then makes its lookups. Warps never wait for each
// other, so the arithmetic of some overlaps the memory latency of the others.
#include "cuda/octopus/kernels.hpp"
#include "cuda/octopus/page_lookup.cuh"
#include "cuda/runtime/architecture.hpp"

namespace sluice::gpu {
namespace {

struct WarpBarrier {
  __device__ void operator()() const { __syncwarp(); }
};

/// The smaller it is, the more of the plan stays in the L1 cache.
union WarpMemory {
  octopus::GroupMemory evaluation;
  PageLookupMemory lookup;
};

/// `memory` belongs to the calling warp.
__device__ __forceinline__ Digest hash_octopus(const OctopusLaunch& launch, u64 nonce,
                                               WarpMemory& memory) {
  const u32 lane = threadIdx.x % octopus::group_size;
  const octopus::Column values =
      octopus::evaluate_in_group(octopus::GroupLane{lane, memory.evaluation, WarpBarrier{}},
                                 *launch.plan, launch.header, nonce);
  __syncwarp();

  // The lookups need nearly all registers, and Keccak half of them.
  PageLookupMemory& lookup = memory.lookup;
  lookup.salts.store_column(lane, values);
  __syncwarp();
  const dataset::Node seed = octopus::compute_seed(launch.header, values);
  __syncwarp();
  lookup.salts.store_column(lane, octopus::compute_salts(seed, lookup.salts.load_column(lane)));
  lookup.seeds.store_column(lane, seed);
  __syncwarp();
  look_up_pages(lookup, launch.dataset);
  __syncwarp();
  return octopus::compute_final_digest(lookup.seeds.load_column(lane),
                                       lookup.mix_hashes.load_column(lane));
}

/// 12 warps on a multiprocessor leave a thread 168 registers, which the lookups need. A small
/// shared memory has room for only 8 warps.
constexpr u32 resident_octopus_threads = has_large_shared_memory(compiled_architecture) ? 384 : 256;

__global__ void __launch_bounds__(octopus_block_threads,
                                  resident_octopus_threads / octopus_block_threads)
    search_octopus(const OctopusLaunch launch) {
  __shared__ std::array<WarpMemory, octopus_block_threads / octopus::group_size> memories;
  const u64 tile_begin = u64{blockIdx.x} * octopus_block_threads;
  const u64 padding = launch.get_padding();
  if (!launch.claim_hashes(
          std::min(tile_begin + octopus_block_threads, padding + launch.nonces.count) -
          std::max(tile_begin, padding))) {
    return;
  }
  // In the padding this wraps around, which puts it past the range.
  const u64 nonce_offset = tile_begin + threadIdx.x - padding;
  launch.submit_digest_at(nonce_offset, hash_octopus(launch, launch.nonces.first + nonce_offset,
                                                     memories[threadIdx.x / octopus::group_size]));
}

}  // namespace

OctopusKernel get_octopus_kernel() { return search_octopus; }

}  // namespace sluice::gpu
