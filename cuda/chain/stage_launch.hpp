// The interface between the chain searcher and its stage kernels.
#pragma once

#include <cuda_runtime_api.h>

#include "algos/chain/steps.hpp"
#include "cuda/runtime/search_output.hpp"

namespace sluice::gpu {

/// A chunk's intermediate digests. Each four words of a hash are in another array of `capacity`
/// uint4, so that accesses coalesce.
struct DigestBuffer {
  uint4* vectors;
  u32 capacity;

  /// The buffer without each hash's first `word_count` words, a multiple of 4.
  DigestBuffer skip_words(u32 word_count) const {
    return {vectors + (u64{word_count} / 4 * capacity), capacity};
  }
};

/// One partition of a branch: the entries of `indices` before `*split_index`, or the rest.
struct PartitionRange {
  const u32* indices = nullptr;  ///< Null selects the whole chunk.
  const u32* split_index = nullptr;
  bool is_first_partition = true;

  __device__ u32 begin() const {
    return indices == nullptr || is_first_partition ? 0 : *split_index;
  }
  __device__ u32 end(u32 hash_count) const {
    return indices != nullptr && is_first_partition ? *split_index : hash_count;
  }
  __device__ u32 get_hash_index(u32 position) const {
    return indices != nullptr ? indices[position] : position;
  }
};

struct Scratchpads {
  uint4* memory;
  u32 entries;
  u32 gap;
};

struct StageLaunch : SearchOutput {
  chain::Header header;  ///< Holds the chunk's first nonce.
  chain::HeaderExtension header_extension{};
  u32 hash_count = 0;
  DigestBuffer inputs{};
  DigestBuffer outputs{};
  Scratchpads scratchpads{};
  bool is_first = false;
  bool is_last = false;
  bool is_in_place = false;
  PartitionRange partition{};
  u32 one = 1;  ///< Opaque to the compiler: see multiply_add.cuh.

  /// The end of the partition's positions.
  __device__ u32 get_end() const { return partition.end(hash_count); }
};

struct StageKernel {
  const void* function = nullptr;  ///< Takes a StageLaunch and a `chain::StageMidstate`'s content.
  u32 hashes_per_thread = 0;       ///< Not used for a lookup stage.
};

/// A stage, and whether its input is the header or the previous stage's digest.
struct StageKey {
  chain::Stage stage;
  bool is_first;
};

// A stage is compiled once, however many chains use it, in the file of one of these functions.
// The others return a null `function` for it.
StageKernel find_arithmetic_stage(StageKey key);
StageKernel find_table_stage(StageKey key);
StageKernel find_memory_stage(StageKey key);

/// Finds the FP64 kernel of `key`. Only a few stages have one.
StageKernel find_double_stage(StageKey key, u32 lookup_gap);

}  // namespace sluice::gpu
