#include "cuda/chain/stage_kernel.cuh"

namespace sluice::gpu {
namespace {

/// Allows more registers per thread, for the stages that keep an expanded message or a buffer.
struct HighRegisterOps : StageOps {
  static constexpr u32 block_threads = 128;
  using StageOps::StageOps;
};

/// On Hopper, 16 resident warps gain more than the resulting spills cost. Larger blocks share more
/// of their instruction fetches.
struct Blake512Ops : StageOps {
  static constexpr u32 block_threads = compiled_architecture == 90 ? 256 : 128;
  using StageOps::StageOps;
};

struct HeaderExtensionOps : StageOps {
  __device__ HeaderExtensionOps(Storage& storage, const StageLaunch& launch)
      : StageOps(storage, launch), header_extension(launch.header_extension) {}

  chain::HeaderExtension header_extension;
};

}  // namespace

StageKernel find_arithmetic_stage(StageKey key) {
  using enum chain::Stage;
  StageFinder finder{key};
  finder.match_stages<StageOps, cube, cube256, haval, jh, sha256, shabal, sm3, xor_halves>();
  finder.match_stages<DotProductMath<short_rotations, StageOps>, keccak, keccak256>();
  finder.match_stages<DotProductMath<short_rotations, StageOps>, bmw256, luffa, sha512>();
  finder.match_stages<DotProductMath<short_rotations, StageOps>, skein, skein256>();
  finder.match_stages<DotProductMath<make_distance_mask(16), StageOps>, blake256>();
  finder.match_stages<DotProductMath<make_distance_mask(7, 16), Blake512Ops>, blake>();
  finder.match_stages<DotProductMath<short_rotations, HighRegisterOps>, bmw>();
  finder.match_stages<HighRegisterOps, panama, simd>();
  finder.match_stages<HeaderExtensionOps, extended_cube>();
  return finder.kernel;
}

}  // namespace sluice::gpu
