#include "cuda/lyra2z330/kernels.hpp"
#include "cuda/runtime/warp.cuh"

namespace sluice::gpu {
namespace lyra2z330_kernels {
namespace {

/// Four adjacent lanes with one column each, whose accesses form whole 32-byte sectors.
struct LaneQuad {
  using Row = std::array<u64, 1>;
  using FourWords = lyra2::SingleThreadGroup::Row;

  static constexpr u32 lane_count = 4;

  /// Too few warps are resident to hide the memory's latency, which is that of about three rounds.
  static constexpr u32 prefetch_distance = 4;

  static __device__ u32 get_lane_index() { return threadIdx.x % lane_count; }

  template <std::size_t Columns>
  static __device__ Row rotate_row(const Row& row) {
    return {read_lane(row, threadIdx.x + Columns)};
  }

  /// A miss fetches 256 bytes, which the next cells need. DRAM serves one long burst faster.
  static __device__ Row load_row(const Row& row) {
#if __CUDA_ARCH__ >= 800
    u64 word = 0;
    asm volatile("ld.global.L2::256B.u64 %0, [%1];" : "=l"(word) : "l"(&row) : "memory");
    return {word};
#else
    return row;
#endif
  }

  static __device__ Row scatter_row(const FourWords& words) {
    Row row{words[0]};
    static_for<1, lane_count>([&]<std::size_t I>() {
      if (get_lane_index() == I) row[0] = words[I];
    });
    return row;
  }

  static __device__ FourWords gather_row(const Row& row) {
    return {read_lane(row, 0), read_lane(row, 1), read_lane(row, 2), read_lane(row, 3)};
  }

  static __device__ Row replace_first_column(Row row, Row other) {
    return get_lane_index() == 0 ? other : row;
  }

 private:
  static __device__ u64 read_lane(const Row& row, u32 lane_index) {
    return __shfl_sync(full_warp_mask, row[0], lane_index, lane_count);
  }
};

/// The lanes past the last nonce take part in the shuffles, and so compute a hash as well.
__global__ void __launch_bounds__(lyra2z330_block_threads)
    search_nonces(const Lyra2z330Launch launch) {
  if (!launch.claim_tile(launch.nonces.count, lyra2z330_block_hashes)) return;
  const u32 hash_index = ((blockIdx.x * blockDim.x) + threadIdx.x) / LaneQuad::lane_count;
  const u64 nonce = launch.nonces.first + hash_index;
  lyra2z330::Header header = launch.header;
  header.back() = static_cast<u32>(nonce);
  u64* const matrix = launch.matrices + (hash_index * lyra2z330::matrix_words);
  lyra2z330::MatrixProcessor<LaneQuad> processor{reinterpret_cast<LaneQuad::Row*>(matrix) +
                                                 LaneQuad::get_lane_index()};
  const Digest digest = processor.hash(header);
  if (LaneQuad::get_lane_index() == 0 && hash_index < launch.nonces.count)
    launch.submit_digest(nonce, digest);
}

}  // namespace
}  // namespace lyra2z330_kernels

Lyra2z330Kernel get_lyra2z330_kernel() { return lyra2z330_kernels::search_nonces; }

}  // namespace sluice::gpu
