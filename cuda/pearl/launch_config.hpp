// Tuning parameters and launch sizes of Pearl.
#pragma once

#include "algos/pearl/search_space.hpp"
#include "cuda/pearl/geometry.hpp"
#include "cuda/runtime/launch_config.hpp"

namespace sluice::gpu::pearl {

inline constexpr auto kernel_parameter = "kernel";
inline constexpr auto row_count_parameter = "rows";
inline constexpr auto column_count_parameter = "columns";

inline constexpr u32 mma_kernel = 0;
inline constexpr u32 wgmma_kernel = 1;

/// A product occupies all multiprocessors, so the share filter waits for the second batch to end.
/// The third runs while the CPU builds the proofs.
inline constexpr u32 batches_in_flight = 3;

/// B is read from memory once per product, and A many times, so A should fit the L2 cache.
constexpr u32 get_default_row_count(const GpuInfo& gpu_info) {
  if (gpu_info.major == 9) return 9216;
  const bool has_large_cache =
      gpu_info.major > 9 || (gpu_info.major == 8 && (gpu_info.minor == 0 || gpu_info.minor == 9));
  return has_large_cache ? 3072 : 768;
}

/// `builds_wgmma_kernel` is whether this build has that kernel.
inline std::vector<TuningParameter> list_parameters(const GpuInfo& gpu_info,
                                                    bool builds_wgmma_kernel) {
  std::vector<u32> kernels{mma_kernel};
  if (builds_wgmma_kernel && gpu_info.major == 9) kernels.push_back(wgmma_kernel);
  return {
      {kernel_parameter, kernels.back(), kernels},
      {row_count_parameter, get_default_row_count(gpu_info), {768, 1536, 3072, 6144, 9216, 12288}},
      {column_count_parameter, 1 << 18, {1 << 16, 1 << 17, 1 << 18, 1 << 19}}};
}

struct ProductLaunchConfig {
  u32 kernel;
  ProductGeometry geometry;
  sluice::pearl::ProductShape shape;
  u32 resident_cluster_count;
  u32 shared_bytes;  ///< Per block.

  /// Each cluster must have at least one part of `range`.
  constexpr u64 get_block_count(const sluice::pearl::TileRange& range) const {
    const u32 part_tiles = geometry.get_part_tiles();
    const u64 part_count = divide_rounding_up(range.end, part_tiles) - (range.begin / part_tiles);
    return geometry.cluster_size * std::min<u64>(part_count, resident_cluster_count);
  }

  /// Device memory for B, and for the A of each batch in flight.
  constexpr u64 get_matrix_bytes() const {
    return u64{search::inner_size} * (shape.column_count + (batches_in_flight * shape.row_count));
  }
};

/// `tuning` must have every parameter.
inline ProductLaunchConfig make_launch_config(const GpuInfo& gpu_info, const TuningValues& tuning) {
  const u32 kernel = tuning.at(kernel_parameter);
  const ProductGeometry geometry = kernel == wgmma_kernel ? wgmma_geometry : mma_geometry;
  const u32 stage_bytes = geometry.get_stage_bytes() + geometry.stage_barrier_bytes;
  return {.kernel = kernel,
          .geometry = geometry,
          .shape = {tuning.at(row_count_parameter), tuning.at(column_count_parameter),
                    geometry.warp_rows, strip_columns},
          .resident_cluster_count = gpu_info.multiprocessor_count / geometry.cluster_size,
          .shared_bytes = stage_bytes *
                          std::min(geometry.max_stage_count, gpu_info.shared_bytes / stage_bytes)};
}

}  // namespace sluice::gpu::pearl
