// How the product kernels divide their work. A noised matrix is stored as panels of 64 rows, each
// in the order in which its product kernel reads it.
#pragma once

#include "algos/pearl/search_params.hpp"

namespace sluice::gpu::pearl {

namespace search = sluice::pearl::search;

inline constexpr u32 panel_rows = 64;
inline constexpr u32 panel_bytes = panel_rows * search::inner_size;

/// The panels of B that a block multiplies.
inline constexpr u32 strip_panels = 4;
inline constexpr u32 strip_columns = strip_panels * panel_rows;

enum class PanelLayout : u8 {
  swizzled,   ///< For each step, 64 rows of 128 bytes with the 128-byte swizzle of `wgmma`.
  fragments,  ///< For each 32 columns and 16 rows, the 32 lanes' operands of `mma.sync`.
};

/// Each multiprocessor runs one block. A cluster of blocks computes one part of the product at a
/// time: some panels of A, times one strip of B. Parts are numbered within a strip, then by strip.
struct ProductGeometry {
  PanelLayout layout;
  u32 warp_rows;
  u32 block_panels;  ///< Of A.
  u32 cluster_size;

  /// A stage is a buffer in shared memory for `stage_columns` columns of a block's panels.
  u32 stage_columns;
  u32 max_stage_count;
  u32 stage_barrier_bytes;

  constexpr u32 get_block_threads() const {
    return block_panels * panel_rows * strip_columns / search::tile_size;
  }
  constexpr u32 get_part_rows() const { return cluster_size * block_panels * panel_rows; }
  constexpr u32 get_part_tiles() const { return cluster_size * get_block_threads(); }
  constexpr u32 get_stage_bytes() const {
    return (block_panels + strip_panels) * panel_rows * stage_columns;
  }
};

/// A part of 128 by 256 needs 12 bytes from the L2 cache per cycle of a GeForce's tensor cores.
inline constexpr ProductGeometry mma_geometry{.layout = PanelLayout::fragments,
                                              .warp_rows = panel_rows,
                                              .block_panels = 2,
                                              .cluster_size = 1,
                                              .stage_columns = 64,
                                              .max_stage_count = 3,
                                              .stage_barrier_bytes = 0};

/// A fourth panel of A would leave too few registers for the accumulators.
inline constexpr ProductGeometry wgmma_geometry{.layout = PanelLayout::swizzled,
                                                .warp_rows = 16,
                                                .block_panels = 3,
                                                .cluster_size = 2,
                                                .stage_columns = search::rank,
                                                .max_stage_count = 4,
                                                .stage_barrier_bytes = 2 * sizeof(u64)};

}  // namespace sluice::gpu::pearl
