// The product kernel for Hopper. Each warpgroup multiplies one panel of A by the four panels of B
// that its cluster shares, and reduces its accumulators while the others use the tensor cores. The
// operands pass through a ring of stages in shared memory, one step in each.
#include "cuda/pearl/hopper.cuh"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu::pearl {
namespace {

constexpr u32 warpgroup_threads = 128;
constexpr u32 warpgroup_count = wgmma_geometry.block_panels;
constexpr u32 block_threads = wgmma_geometry.get_block_threads();
constexpr u32 cluster_size = wgmma_geometry.cluster_size;
constexpr u32 part_rows = wgmma_geometry.get_part_rows();
constexpr u32 part_tiles = wgmma_geometry.get_part_tiles();

constexpr u32 stage_count = wgmma_geometry.max_stage_count;
constexpr u32 stage_bytes = wgmma_geometry.get_stage_bytes();
constexpr u32 slice_bytes = panel_rows * search::rank;  // One step of one panel.
constexpr u32 step_vectors = slice_bytes / sizeof(uint4);

/// The stages, each with the slices of B and then those of A, followed by their barriers.
struct StageRing {
  u32 address;

  __device__ u32 get_slice(u32 stage, u32 index) const {
    return address + (stage * stage_bytes) + (index * slice_bytes);
  }

  __device__ Barrier get_full_barrier(u32 stage) const {
    return {get_slice(stage_count, 0) + (stage * wgmma_geometry.stage_barrier_bytes)};
  }

  __device__ Barrier get_empty_barrier(u32 stage) const {
    return {get_full_barrier(stage).address + u32{sizeof(u64)}};
  }

  __device__ static u32 get_phase(u32 step) {
    static_assert(search::step_count % (2 * stage_count) == 0, "each tile starts in phase 0");
    return step / stage_count % 2;
  }

  /// Called by each warpgroup.
  __device__ void release_stage(u32 stage) const {
    const u32 thread = threadIdx.x % warpgroup_threads;
    get_empty_barrier(stage).arrive_in_block_if(thread < cluster_size, thread);
  }
};

/// Used by one warp. The blocks of a cluster each load some panels of B for all of them.
class StageLoader {
 public:
  __device__ void seek_part(const ProductLaunch& launch, u32 index) {
    const uint2 part = launch.locate_part(index, part_rows);
    a_ = launch.a + ((part.x + (block_rank_ * warpgroup_count)) * panel_vectors);
    b_ = launch.b + ((part.y + block_rank_) * panel_vectors);
  }

  /// Loads the next step of the part into `stage`, whose full barrier then completes `phase`.
  __device__ void load_stage(const StageRing& ring, u32 stage, u32 phase) {
    ring.get_empty_barrier(stage).wait_for_phase(phase ^ 1);
    if (elect_lane()) {
      const Barrier full = ring.get_full_barrier(stage);
      full.arrive_and_expect(stage_bytes);
      for (u32 i = 0; i < strip_panels; i += cluster_size) {
        copy_bulk<cluster_size>(ring.get_slice(stage, i + block_rank_), b_ + (i * panel_vectors),
                                slice_bytes, full);
      }
      for (u32 i = 0; i < warpgroup_count; ++i) {
        copy_bulk<1>(ring.get_slice(stage, strip_panels + i), a_ + (i * panel_vectors), slice_bytes,
                     full);
      }
    }
    a_ += step_vectors;
    b_ += step_vectors;
  }

 private:
  u32 block_rank_ = blockIdx.x % cluster_size;
  const uint4* a_ = nullptr;
  const uint4* b_ = nullptr;
};

/// Computes one tile in each thread. `prefetch(step)` runs while that step's products are in
/// flight.
template <class Prefetcher>
__device__ Transcript compute_transcript(const StageRing& ring, u32 warpgroup,
                                         const Prefetcher& prefetch) {
  const u32 descriptor_a = make_matrix_descriptor(ring.get_slice(0, strip_panels + warpgroup));
  const u32 descriptor_b = make_matrix_descriptor(ring.get_slice(0, 0));
  Accumulators accumulators;
  Transcript transcript{};
  rolled_for<search::step_count / stage_count>([&](u32 pass) {
    Words<stage_count> words;
    static_for<0, stage_count>([&]<u32 Stage>() {
      const u32 step = (pass * stage_count) + Stage;
      ring.get_full_barrier(Stage).wait_for_phase(StageRing::get_phase(step));
      fence_accumulators(accumulators);
      static_for<0, search::rank / 32>([&]<u32 I>() {
        constexpr u32 offset = ((Stage * stage_bytes) + (I * 32)) / 16;
        start_product(accumulators, descriptor_a + offset, descriptor_b + offset,
                      I != 0 || Stage != 0 || pass != 0);
      });
      commit_products();
      prefetch(step);
      wait_for_products(accumulators);
      ring.release_stage(Stage);
      words[Stage] = xor_accumulators(accumulators);
    });
    // A shift keeps the transcript in registers, which an index would not.
    transcript =
        concatenate_arrays(slice<search::step_count - stage_count, stage_count>(transcript), words);
  });
  return transcript;
}

__global__ void __cluster_dims__(cluster_size) __launch_bounds__(block_threads, 1)
    multiply_with_wgmma(const __grid_constant__ ProductLaunch launch) {
  extern __shared__ __align__(1024) u8 stages[];  // NOLINT(modernize-avoid-c-arrays)
  if (!*launch.is_claimed) return;
  const StageRing ring{static_cast<u32>(__cvta_generic_to_shared(stages))};
  if (threadIdx.x < stage_count) {
    ring.get_full_barrier(threadIdx.x).initialize(1);
    ring.get_empty_barrier(threadIdx.x).initialize(cluster_size * warpgroup_count);
  }
  synchronize_cluster();

  // The shuffle tells the compiler that the value is uniform.
  const u32 warp = __shfl_sync(full_warp_mask, threadIdx.x / 32, 0);
  const bool is_loader = warp == (block_threads / 32) - 1;
  // With one more, the loader would stall its warpgroup until all others end the previous step.
  constexpr u32 prefetch_distance = stage_count - 2;
  u32 index = (launch.begin_tile / part_tiles) + (blockIdx.x / cluster_size);
  StageLoader loader;
  loader.seek_part(launch, index);
  if (is_loader) rolled_for<prefetch_distance>([&](u32 step) { loader.load_stage(ring, step, 0); });

  for (bool has_next = true; has_next;) {
    const u32 tile =
        (index * part_tiles) + (blockIdx.x % cluster_size * block_threads) + threadIdx.x;
    index += gridDim.x / cluster_size;
    has_next = index * part_tiles < launch.end_tile;
    const Transcript transcript = compute_transcript(ring, warp / 4, [&](u32 step) {
      if (!is_loader) return;
      step += prefetch_distance;
      if (step == search::step_count) loader.seek_part(launch, index);
      if (step < search::step_count || has_next)
        loader.load_stage(ring, step % stage_count, StageRing::get_phase(step));
    });
    launch.submit_transcript(tile, transcript);
  }
  synchronize_cluster();  // No block may exit while another can still arrive at its barriers.
}

}  // namespace

ProductKernel get_wgmma_kernel() { return multiply_with_wgmma; }

}  // namespace sluice::gpu::pearl
