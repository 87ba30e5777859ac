// The solver's memory. Layer h has the xors of the subtrees of height h, about as many as there are
// leaves. The leading bits of an entry's digit h select its bucket, and the digit's other bits its
// group in the bucket. Each pair of entries in a group makes an entry of the next layer.
#pragma once

#include <bit>

#include "algos/equihash/params.hpp"

namespace sluice::equihash {

/// Further entries of a group are dropped. The mean size is 2.
inline constexpr u32 max_group_size = 16;

/// A reference identifies a pair: from the most significant bit, its bucket, the higher of its two
/// positions in the sorted bucket, and the distance between them. A leaf's reference is its index.
inline constexpr u32 position_bits = 12;
inline constexpr u32 distance_bits = 4;

/// The maximum number of pairs in the last layer that are examined.
inline constexpr u32 max_candidate_count = 1 << 14;

/// The last bits of a leaf that the layers omit. For 24-bit digits this halves the entries of two
/// or three layers, at the cost of about 2,000 false candidates.
constexpr u32 get_omitted_bits(const Params& params) { return params.n % 48 == 0 ? 10 : 0; }

struct LayerLayout {
  u32 bucket_bits;
  u32 group_bits;
  u32 payload_bits;     ///< Those after the layer's digit.
  u32 entry_words;      ///< For the reference, the group and the payload: 2, 4 or 8.
  u32 bucket_capacity;  ///< Further entries are dropped.
  u32 pair_capacity;    ///< Of a bucket.

  constexpr u32 get_bucket_count() const { return 1U << bucket_bits; }
  constexpr u32 get_group_count() const { return 1U << group_bits; }
  constexpr u64 get_slot_count() const { return u64{get_bucket_count()} * bucket_capacity; }
};

constexpr u32 compute_square_root(u32 number) {
  u32 root = 0;
  while (root * root < number) ++root;
  return root;
}

/// An upper bound on a count in `layer`: six standard deviations, and a margin for the size of the
/// whole layer, whose relative deviation doubles in each round.
constexpr u32 compute_capacity(const Params& params, u32 layer, u32 mean, u32 variance) {
  const u32 margin = (mean << (layer + 1)) / compute_square_root(params.get_leaf_count());
  return static_cast<u32>(
      16 * divide_rounding_up(mean + margin + (6 * compute_square_root(variance)), 16));
}

/// Buckets are as large as registers and 48 KiB of shared memory allow. With few buckets, the cache
/// line that is being filled in each stays in the L2 cache until it is complete.
constexpr LayerLayout get_layer_layout(const Params& params, u32 layer) {
  const u32 payload_bits =
      ((params.k - layer) * params.get_digit_bits()) - get_omitted_bits(params);
  const u32 group_bits = 10 + payload_bits <= 128 ? 10 : 9;
  const u32 mean_size = 2U << group_bits;
  const auto hash_words = static_cast<u32>(divide_rounding_up(group_bits + payload_bits, 32));
  return {.bucket_bits = params.get_digit_bits() - group_bits,
          .group_bits = group_bits,
          .payload_bits = payload_bits,
          .entry_words = std::bit_ceil(1 + hash_words),
          .bucket_capacity = compute_capacity(params, layer, mean_size, mean_size),
          .pair_capacity = compute_capacity(params, layer + 1, mean_size, 5 * mean_size)};
}

inline constexpr u32 max_layer_count = 9;

/// The distance between the sizes of adjacent buckets, in words. A GPU's L2 cache serializes the
/// atomic operations on nearby addresses.
inline constexpr u32 counter_stride = 64;

/// The addresses of the solver's arrays for one nonce.
struct Workspace {
  struct Layer {
    /// It includes the dropped entries.
    SLUICE_HD u32& get_bucket_size(u32 bucket) const {
      return bucket_sizes[bucket * counter_stride];
    }

    u32* bucket_sizes;
    void* entries;    ///< Overwritten by the layer after the next.
    u32* references;  ///< Of the entries, by their position in the sorted bucket.
  };

  std::array<Layer, max_layer_count> layers;
  u32* candidate_count;
  u32* candidates;  ///< References to pairs of the last layer.
};

/// Divides one allocation into the arrays of a Workspace.
class WorkspaceLayout {
 public:
  explicit WorkspaceLayout(const Params& params);

  /// In bytes.
  u64 get_size() const { return size_; }

  /// The number of bytes, at the start of the allocation, that must be zeroed before each nonce.
  u64 get_counter_size() const { return candidates_; }

  /// `memory` is aligned to 256 bytes.
  Workspace make_workspace(u8* memory) const;

 private:
  u64 reserve_words(u64 word_count);

  u64 size_ = 0;

  // Offsets in bytes.
  u64 candidate_count_;
  u64 candidates_;
  std::array<u64, max_layer_count> bucket_sizes_{};
  std::array<u64, max_layer_count> references_{};
  std::array<u64, 2> entries_{};
};

}  // namespace sluice::equihash
