// Determines the number of kernel launches per batch.
#pragma once

#include <algorithm>
#include <cmath>

#include "algos/work.hpp"

namespace sluice {

/// Returns the number of launches per batch that lets a display render `frames_per_second`. A frame
/// may wait for one launch of each batch in flight. If `hashes_per_second` is 0 (unknown), returns
/// the maximum.
inline u32 compute_launch_count(u32 frames_per_second, u64 hashes_in_flight,
                                double hashes_per_second) {
  if (hashes_per_second <= 0) return Work::max_launch_count;
  const double frame_count =
      frames_per_second * static_cast<double>(hashes_in_flight) / hashes_per_second;
  return static_cast<u32>(std::clamp<double>(std::ceil(frame_count), 1, Work::max_launch_count));
}

/// Returns the number of very small launches to merge into one batch, to amortize its overhead.
inline u32 compute_merged_launch_count(u64 hashes_per_launch, double hashes_per_second) {
  constexpr double min_batch_duration = 250e-6;  // Seconds.
  const double launch_count =
      min_batch_duration * hashes_per_second / static_cast<double>(hashes_per_launch);
  return static_cast<u32>(std::clamp<double>(launch_count, 1, Work::max_launch_count));
}

}  // namespace sluice
