#pragma once

#include "algos/progpow/hash.hpp"
#include "cuda/dataset/search_launch.hpp"

namespace sluice::gpu {

struct ProgPowLaunch : DatasetLaunch {
  static constexpr u32 max_threads = 1024;
  static constexpr u32 max_concurrent_hashes = 2;

  u32 hashes_per_thread;
  progpow::KeccakLayout keccak_layout;

  /// Turing to Ada scale a lookup's index within the load, which saves an instruction. The compiler
  /// would scale it before applying a constant mask.
  u32 opaque_table_mask = progpow::table_words - 1;
};

}  // namespace sluice::gpu
