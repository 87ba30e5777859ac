// A lookup stage is bound by shared memory, and leaves the integer pipe mostly idle. Its kernel has
// one persistent block per multiprocessor. With stage overlap that block takes at most half of the
// registers, and another batch's arithmetic stages run in the other half.
#pragma once

#include "algos/chain/steps.hpp"
#include "cuda/runtime/architecture.hpp"

namespace sluice::gpu {

enum class StageOverlap : u8 { off, on };  ///< The tuning cache stores these values.

constexpr bool is_lookup_stage(chain::Stage stage) {
  using enum chain::Stage;
  return stage == echo || stage == shavite || stage == fugue || stage == fugue256 ||
         stage == groestl || stage == groestl256 || stage == gost || stage == gost256 ||
         stage == whirl || stage == whirl_t || stage == whirl_x;
}

/// The dynamic shared memory of a lookup stage that is compiled for `architecture`, such as 86. It
/// is over half of a multiprocessor's, so lookup stages run one at a time, which staggers the
/// batches.
constexpr u32 get_lookup_bytes(int architecture) {
  if (has_large_shared_memory(architecture)) return 128 << 10;
  return architecture >= 70 ? 64 << 10 : 32 << 10;
}

/// The block size of a lookup stage with overlap. Groestl saturates shared memory with four warps.
constexpr u32 get_overlap_threads(chain::Stage stage) {
  return stage == chain::Stage::groestl ? 128 : 256;
}

}  // namespace sluice::gpu
