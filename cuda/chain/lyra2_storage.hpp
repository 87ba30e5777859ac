// The storage of Lyra2's 8 by 8 matrix, of which each row takes 6 KiB per warp.
#pragma once

#include "algos/portable.hpp"

namespace sluice::gpu {

/// The rows that lyra2_ring.cuh keeps in registers.
inline constexpr u32 lyra2_ring_rows = 4;

/// The rows in shared memory on `architecture`, such as 86. The ring costs more instructions, so it
/// serves only where shared memory cannot hold a warp's matrices for each of the four schedulers.
/// Before Volta its multiply-adds are too slow, and on Blackwell it spills registers.
constexpr u32 count_lyra2_shared_rows(int architecture) {
  return architecture >= 70 && architecture < 90 ? 8 - lyra2_ring_rows : 8;
}

}  // namespace sluice::gpu
