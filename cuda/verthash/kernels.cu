#include "cuda/runtime/architecture.hpp"
#include "cuda/runtime/vector_access.cuh"
#include "cuda/verthash/kernels.hpp"
#include "cuda/verthash/seed_queue.cuh"

namespace sluice::gpu {
namespace {

/// As many as fit the shared memory. 16 blocks leave a thread 128 registers.
constexpr u32 resident_verthash_blocks = has_large_shared_memory(compiled_architecture) ? 16 : 8;

__global__ void __launch_bounds__(verthash_block_threads, resident_verthash_blocks)
    search_verthash(const VerthashLaunch launch) {
  using verthash::seed_digest_count;
  if (!launch.claim_tile(launch.nonces.count, verthash_block_threads)) return;
  const u64 nonce_offset = (u64{blockIdx.x} * verthash_block_threads) + threadIdx.x;
  const u64 nonce = launch.nonces.first + nonce_offset;
  SeedQueue queue;
  rolled_for<seed_digest_count>([&](u32 step) {
    queue.push(step, [&] { return launch.midstate.compute_seeds(step, static_cast<u32>(nonce)); });
  });

  const auto load_item = [&](u32 index) {
    const uint4* const address = launch.data + (index + (index % 2 * launch.odd_index_offset));
    return concatenate_arrays(get_words(__ldg(address)), get_words(__ldg(address + 1)));
  };
  verthash::Mixer mixer{launch.midstate.get_header(static_cast<u32>(nonce))};
  rolled_for<verthash::rotation_count * seed_digest_count>([&](u32 step) {
    const verthash::SeedDigest seeds = queue.get_front(seed_digest_count + step);
    queue.push(seed_digest_count + step, [&] { return seeds; });
    mixer.mix_items(seeds, step / seed_digest_count, load_item);
  });
  if (nonce_offset < launch.nonces.count) launch.submit_digest(nonce, mixer.get_digest());
}

}  // namespace

VerthashKernel get_verthash_kernel() { return search_verthash; }

}  // namespace sluice::gpu
