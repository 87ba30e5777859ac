// The interface between the CryptoNight searcher and its kernels.
#pragma once

#include "algos/cryptonight/sponge.hpp"
#include "cuda/runtime/stop_token.hpp"

namespace sluice::gpu {

/// A main loop's state between two launches. Only kernels know its members.
union SavedLoop;
inline constexpr std::size_t saved_loop_bytes = 128;

/// The hashes of one batch, in device memory.
struct HashBatch {
  cryptonight::Variant variant;
  u32 count;  ///< A multiple of `hashes_per_warp`.
  cryptonight::Sponge* sponges;
  SavedLoop* loop_states;
  u8* scratchpads;
  StopToken stop;
};

/// The iterations of the main loop that one launch runs.
struct IterationRange {
  u32 begin;
  u32 end;
};

enum class TextPhase : u8 { explode, implode };

// Threads per hash.
inline constexpr u32 text_lane_count = 8;
inline constexpr u32 loop_lane_count = 4;
inline constexpr u32 float_lane_count = 16;

inline constexpr u32 small_block_threads = 128;

// The largest blocks for which each kernel has enough registers.
inline constexpr u32 max_text_threads = 768;
inline constexpr u32 max_loop_threads = 896;
inline constexpr u32 max_float_threads = 1024;

struct CryptoNightKernels {
  void (*absorb)(cryptonight::Sponge*, u32 hash_count, cryptonight::Blob, u32 first_nonce);
  void (*explode)(HashBatch, u32 hashes_per_block, RangeSplit);
  void (*implode)(HashBatch, u32 hashes_per_block, RangeSplit);
  void (*keccak_explode)(HashBatch, RangeSplit);
  void (*main_loop)(HashBatch, IterationRange) = nullptr;  ///< Null for Base::random.
};

CryptoNightKernels get_cryptonight_kernels(cryptonight::Base base);

}  // namespace sluice::gpu
