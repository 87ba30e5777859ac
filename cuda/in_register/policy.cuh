// The in-register kernel policy for each PipePolicy. docs/performance.md has the rates.
#pragma once

#include "algos/in_register/hashes.hpp"
#include "cuda/in_register/kernel_count.hpp"
#include "cuda/runtime/architecture.hpp"
#include "cuda/runtime/pipe_math.cuh"
#include "cuda/runtime/pipe_policy.hpp"

namespace sluice::gpu {

/// The distances of the left rotations that Hash does on the multiply-add pipe. Each costs two or
/// three instructions a word, so a hash with many additions there gains most from fewer.
template <class Hash>
constexpr u32 get_moved_rotations() {
  using namespace in_register;
  if (is_one_of<Hash, Blake2bOnce, Sia>) return make_distance_mask(8, 16);
  if (is_one_of<Hash, Blake256Once, Blake256EightRounds, Blake2sOnce>)
    return make_distance_mask(16);
  return short_rotations;
}

/// A loop of over 100 KB is bound by instruction fetches, which the warps of one block share.
/// Each size is the largest whose register cap the hash meets: 80 for 768 threads, and 128 for 512.
template <class Hash>
constexpr u32 get_block_threads() {
  using namespace in_register;
  if (is_one_of<Hash, Skein2>) return 768;
  return is_one_of<Hash, SkeinSha256, Lbry> ? 512 : 256;
}

/// Caps the registers per thread. SHA-256 and BLAKE2s need few, and on Blackwell BMW-512 needs over
/// 128.
template <class Hash>
constexpr u32 get_min_block_count() {
  using namespace in_register;
  if (SharesWorkAcrossVersions<Hash> || is_one_of<Hash, Blake2sOnce>) return 4;
  if (get_block_threads<Hash>() > 256) return 1;
  return is_one_of<Hash, Bmw512> && compiled_architecture >= 100 ? 1 : 2;
}

template <class Hash, PipePolicy>
struct KernelPolicy {
  static constexpr u32 block_threads = get_block_threads<Hash>();
  static constexpr u32 min_blocks_per_sm = get_min_block_count<Hash>();

  using Math = DotProductMath<get_moved_rotations<Hash>()>;
  using RollingMath = Math;
};

template <class Hash>
struct KernelPolicy<Hash, PipePolicy::multiply_add> : KernelPolicy<Hash, PipePolicy::integer> {
  using Math = DotProductMath<get_moved_rotations<Hash>(),
                              PipeMath<make_distance_mask(), make_distance_mask()>>;
  using RollingMath = Math;
};

/// The distances are those of SHA-256's message schedule. Moving the rounds' rotations as well is
/// slower: a double's low half is always allocated in the same register bank.
template <class Hash>
struct KernelPolicy<Hash, PipePolicy::doubles> : KernelPolicy<Hash, PipePolicy::integer> {
  static constexpr u32 min_blocks_per_sm = 2;
  using Math = PipeMath<make_distance_mask(17, 18, 19), make_distance_mask(3, 10)>;
  using RollingMath = PipeMath<make_distance_mask(17, 18, 19), make_distance_mask(3)>;
};

}  // namespace sluice::gpu
