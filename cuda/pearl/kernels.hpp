// The kernels of a Pearl search.
#pragma once

#include <vector_types.h>

#include "cuda/pearl/geometry.hpp"
#include "cuda/runtime/search_output.hpp"

namespace sluice::gpu::pearl {

using sluice::pearl::Hash;
using sluice::pearl::NoiseSource;
using sluice::pearl::Transcript;

inline constexpr u32 panel_vectors = panel_bytes / sizeof(uint4);

/// One block of `chunks_per_segment` threads for each segment.
using SegmentKernel = void (*)(Hash job_key, Hash* segments);
SegmentKernel get_segment_kernel();

/// One block of `noise_threads` for each panel.
using NoiseKernel = void (*)(NoiseSource source, search::Prefix prefix, uint4* panels);
inline constexpr u32 noise_threads = 1024;
NoiseKernel get_noise_kernel(PanelLayout layout);

/// One thread decides whether the next product runs, since a cluster's blocks must all agree.
using ClaimKernel = void (*)(SearchOutput output, u64 hash_count, bool* is_claimed);
ClaimKernel get_claim_kernel();

/// A range of the tiles of one attempt.
struct ProductLaunch {
  const uint4* a;
  const uint4* b;
  u32 row_count;
  Hash seed_a;
  u64 attempt_nonce;  ///< The nonce of tile 0.
  u32 begin_tile;
  u32 end_tile;
  u32 jackpot_limit;  ///< The maximum of a candidate's top jackpot word.
  const bool* is_claimed;
  SearchOutput output;

#ifdef __CUDACC__
  /// The first panels of A and of B of part `index`, which has `part_rows` rows.
  __device__ uint2 locate_part(u32 index, u32 part_rows) const {
    const u32 parts_per_strip = row_count / part_rows;
    return {index % parts_per_strip * (part_rows / panel_rows),
            index / parts_per_strip * strip_panels};
  }

  __device__ void submit_transcript(u32 tile, const Transcript& transcript) const {
    const Digest jackpot = sluice::pearl::compute_jackpot(seed_a, transcript);
    if (jackpot.words.back() > jackpot_limit || tile < begin_tile || tile >= end_tile) return;
    const Digest digest = sluice::pearl::scale_jackpot(jackpot, search::hashes_per_tile);
    output.append_candidate(Candidate{attempt_nonce + tile, 0, digest}, output.candidates);
  }
#endif
};

/// A fused kernel: product, transcript and jackpot. Its clusters loop over the parts of a launch.
using ProductKernel = void (*)(ProductLaunch);
ProductKernel get_mma_kernel();

/// Only for compute capability 9.0, and only if `builds_hopper_kernels`.
ProductKernel get_wgmma_kernel();

}  // namespace sluice::gpu::pearl
