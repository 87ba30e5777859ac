#include "cuda/chain/lyra2_ops.cuh"
#include "cuda/chain/shuffle_ops.cuh"
#include "cuda/chain/warp_scratchpad.cuh"

namespace sluice::gpu {

StageKernel find_memory_stage(StageKey key) {
  using enum chain::Stage;
  StageFinder finder{key};
  finder.match_stages<SmallLyra2Ops, lyra2v2, lyra2v3>();
  finder.match_stages<LargeLyra2Ops, lyra2, lyra2z>();
  finder.match_stages<ScratchpadOps<NeoScrypt::entry_words>, neoscrypt>();
  finder.match_stages<ScratchpadOps<Scrypt::entry_words>, scrypt>();
  finder.match_stages<ShuffleOps, digest_shuffle>();
  return finder.kernel;
}

}  // namespace sluice::gpu
