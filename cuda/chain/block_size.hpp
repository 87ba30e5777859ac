#pragma once

#include "algos/portable.hpp"

namespace sluice::gpu {

/// Block size of the scratchpad stages. Scratchpads are allocated for whole blocks.
inline constexpr u32 scratchpad_stage_threads = 64;

}  // namespace sluice::gpu
