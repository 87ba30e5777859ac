// Wagner's algorithm, for both processors. Each step is written for a block of cooperating threads,
// which on the CPU has one thread. A Block has:
//   size                      the number of threads
//   get_rank()                the calling thread's index
//   synchronize()             a barrier
//   fetch_add(word, addend)   an atomic addition, which returns the previous value
//   store_xor(word, operand)  an atomic xor
//   store_entry(entries, index, entry)  a store by all threads, which `no_entry_index` skips
#pragma once

#include <algorithm>

#include "algos/equihash/bit_string.hpp"
#include "algos/equihash/layout.hpp"
#include "algos/equihash/leaf_hash.hpp"

namespace sluice::equihash {

inline constexpr u32 no_entry_index = ~0U;

/// Distributes the indices below `count` over the block. `body` takes an index.
template <class Block, class Body>
SLUICE_HD void for_each_in_block(u32 count, const Body& body) {
  SLUICE_KEEP_LOOP
  for (u32 index = Block::get_rank(); index < count; index += Block::size) body(index);
}

/// Layer Index of the parameters N and K.
template <u32 N, u32 K, u32 Index>
struct Layer {
  static constexpr LayerLayout layout = get_layer_layout({N, K}, Index);
  static constexpr u32 capacity = layout.bucket_capacity;
  static constexpr u32 hash_bits = layout.group_bits + layout.payload_bits;

  static_assert(capacity <= 1 << position_bits &&
                layout.bucket_bits + position_bits + distance_bits <= 32);

  /// Aligned for the widest vector accesses.
  struct alignas(std::min(layout.entry_words, 4U) * sizeof(u32)) Entry {
    u32 reference;
    Words<layout.entry_words - 1> hash;
  };

  static SLUICE_HD Entry* get_entries(const Workspace& workspace, u32 bucket) {
    return static_cast<Entry*>(workspace.layers[Index].entries) + (bucket * capacity);
  }

  /// `bits` starts with the layer's digit. All threads of the block must call this; those with no
  /// entry pass false for `is_valid`.
  template <class Block, std::size_t Size>
  static SLUICE_HD void append_entry(const Workspace& workspace, const Words<Size>& bits,
                                     u32 reference, bool is_valid) {
    const u32 bucket = get_leading_bits<layout.bucket_bits>(bits);
    const u32 slot =
        is_valid ? Block::fetch_add(workspace.layers[Index].get_bucket_size(bucket), 1) : capacity;
    Block::store_entry(
        get_entries(workspace, 0), slot < capacity ? (bucket * capacity) + slot : no_entry_index,
        Entry{reference,
              slice<layout.entry_words - 1>(extract_bits<layout.bucket_bits, hash_bits>(bits))});
  }
};

/// The first step: appends the leaves of one digest to layer 0. All threads of the block must call
/// it, even if `digest_index` is past the last digest.
template <u32 N, u32 K, class Block>
SLUICE_HD void generate_leaf_entries(const Workspace& workspace, const Midstate& midstate,
                                     u32 digest_index) {
  constexpr u32 digest_leaf_count = Params{N, K}.get_digest_leaf_count();
  constexpr u32 leaf_count = Params{N, K}.get_leaf_count();
  const Words<16> bits = byteswap_words(compute_digest(midstate, digest_index));
  static_for<0, digest_leaf_count>([&]<std::size_t I>() {
    const u32 index = (digest_index * digest_leaf_count) + I;
    Layer<N, K, 0>::template append_entry<Block>(workspace, extract_bits<I * N, N>(bits), index,
                                                 index < leaf_count);
  });
}

/// One of the K rounds: sorts a bucket of layer Index by group, and appends the xors of its pairs
/// to the next layer. An object is the block's shared memory.
template <u32 N, u32 K, u32 Index, class Block>
class Round {
  using Source = Layer<N, K, Index>;
  static constexpr LayerLayout layout = Source::layout;

 public:
  SLUICE_HD void collide_bucket(const Workspace& workspace, u32 bucket) {
    const u32 entry_count =
        std::min(workspace.layers[Index].get_bucket_size(bucket), +Source::capacity);
    Items items;
    for_each_item(items, entry_count, [&](Item& item, u32 slot) {
      item.entry = Source::get_entries(workspace, bucket)[slot];
    });
    for_each_in_block<Block>(group_count, [&](u32 group) { groups_[group] = 0; });
    if (Block::get_rank() == 0) totals_ = 0;
    Block::synchronize();

    for_each_item(items, entry_count, [&](Item& item, u32 /*slot*/) {
      item.rank = Block::fetch_add(groups_[get_group(item)], 1);
    });
    Block::synchronize();

    for_each_in_block<Block>(group_count, [&](u32 group) { allocate_group(group); });
    Block::synchronize();

    // The references pass through shared memory, so that their global stores coalesce.
    for_each_sorted_item(items, entry_count, [&](const Item& item, u32 position) {
      payloads_[0][position] = item.entry.reference;
      list_pairs(item, position);
    });
    Block::synchronize();
    u32* const references = workspace.layers[Index].references + (bucket * Source::capacity);
    for_each_in_block<Block>(totals_ & 0xffff,
                             [&](u32 position) { references[position] = payloads_[0][position]; });
    Block::synchronize();

    for_each_sorted_item(items, entry_count, [&](const Item& item, u32 position) {
      const Payload payload = extract_bits<layout.group_bits, layout.payload_bits>(item.entry.hash);
      static_for<0, payload_words>([&]<std::size_t I>() { payloads_[I][position] = payload[I]; });
    });
    Block::synchronize();

    const u32 pair_count = std::min(totals_ >> 16, +pair_capacity);
    if constexpr (Index + 1 < K) {
      append_pairs(workspace, bucket, pair_count);
    } else {
      append_candidates(workspace, bucket, pair_count);
    }
  }

 private:
  static constexpr u32 group_count = layout.get_group_count();
  static constexpr u32 pair_capacity = layout.pair_capacity;
  static constexpr std::size_t payload_words = divide_rounding_up(layout.payload_bits, 32);
  static constexpr u32 items_per_thread = divide_rounding_up(Source::capacity, Block::size);

  using Payload = Words<payload_words>;

  /// An entry in a thread's registers.
  struct Item {
    typename Source::Entry entry;
    u32 rank;  ///< In its group.
  };
  using Items = std::array<Item, items_per_thread>;

  static SLUICE_HD u32 get_group(const Item& item) {
    return get_leading_bits<layout.group_bits>(item.entry.hash);
  }

  static SLUICE_HD u32 count_pairs(u32 group_size) { return group_size * (group_size - 1) / 2; }

  /// Calls `body(item, slot)` for the calling thread's part of a bucket.
  template <class Body>
  static SLUICE_HD void for_each_item(Items& items, u32 entry_count, const Body& body) {
    SLUICE_UNROLL_ON_GPU
    for (u32 i = 0; i < items_per_thread; ++i) {
      const u32 slot = (i * Block::size) + Block::get_rank();
      if (slot < entry_count) body(items[i], slot);
    }
  }

  /// Calls `body(item, position)` instead, for the items that fit their groups.
  template <class Body>
  SLUICE_HD void for_each_sorted_item(Items& items, u32 entry_count, const Body& body) const {
    for_each_item(items, entry_count, [&](const Item& item, u32 /*slot*/) {
      if (item.rank < max_group_size) body(item, (groups_[get_group(item)] & 0xffff) + item.rank);
    });
  }

  /// The groups need only be contiguous and not in order, so an addition replaces a prefix sum.
  SLUICE_HD void allocate_group(u32 group) {
    const u32 size = std::min(groups_[group], +max_group_size);
    groups_[group] = Block::fetch_add(totals_, size | (count_pairs(size) << 16));
  }

  /// Pairs `item` with the group's items of lower rank. The list gives all threads equal work.
  SLUICE_HD void list_pairs(const Item& item, u32 position) {
    u32 index = (groups_[get_group(item)] >> 16) + count_pairs(item.rank);
    SLUICE_KEEP_LOOP
    for (u32 distance = 1; distance <= item.rank && index < pair_capacity; ++distance, ++index)
      pairs_[index] = static_cast<u16>((position << distance_bits) | distance);
  }

  SLUICE_HD Payload get_pair_xor(u32 pair) const {
    const u32 position = pair >> distance_bits;
    const u32 other_position = position - (pair % (1 << distance_bits));
    Payload bits;
    static_for<0, payload_words>(
        [&]<std::size_t I>() { bits[I] = payloads_[I][position] ^ payloads_[I][other_position]; });
    return bits;
  }

  static SLUICE_HD u32 make_reference(u32 bucket, u32 pair) {
    return (bucket << (position_bits + distance_bits)) | pair;
  }

  SLUICE_HD void append_pairs(const Workspace& workspace, u32 bucket, u32 pair_count) const {
    SLUICE_KEEP_LOOP
    for (u32 first = 0; first < pair_count; first += Block::size) {
      // Pair 0 has the distance 0. Equal payloads almost always have the same leaves.
      const u32 index = first + Block::get_rank();
      const u32 pair = index < pair_count ? pairs_[index] : 0;
      const Payload bits = get_pair_xor(pair);
      Layer<N, K, Index + 1>::template append_entry<Block>(
          workspace, bits, make_reference(bucket, pair), !is_zero(bits));
    }
  }

  SLUICE_HD void append_candidates(const Workspace& workspace, u32 bucket, u32 pair_count) const {
    for_each_in_block<Block>(pair_count, [&](u32 index) {
      if (!is_zero(get_pair_xor(pairs_[index]))) return;
      const u32 slot = Block::fetch_add(*workspace.candidate_count, 1);
      if (slot < max_candidate_count)
        workspace.candidates[slot] = make_reference(bucket, pairs_[index]);
    });
  }

  /// By word, and then by position, which avoids bank conflicts.
  std::array<Words<Source::capacity>, payload_words> payloads_;

  /// A group's size. After `allocate_group`: its first position, and in the upper 16 bits the index
  /// of its first pair.
  Words<group_count> groups_;
  u32 totals_;  ///< The numbers of positions and of pairs, in the same format.

  std::array<u16, pair_capacity> pairs_;  ///< The low bits of their references.
};

/// The last step: finds the leaves of a candidate. An object is the block's shared memory.
template <u32 N, u32 K, class Block>
class Recovery {
 public:
  static constexpr u32 index_count = 1 << K;

  /// Returns, to all threads, whether `candidate` is a solution. The block must synchronize before
  /// the next call.
  SLUICE_HD bool recover_solution(const Workspace& workspace, const Midstate& midstate,
                                  u32 candidate) {
    if (Block::get_rank() == 0) {
      nodes_[0] = candidate;
      duplicate_count_ = 0;
      omitted_xor_ = 0;
    }
    Block::synchronize();
    bool is_distinct = true;
    static_for<0, K>([&]<std::size_t Depth>() {
      constexpr u32 layer = K - 1 - Depth;
      is_distinct = is_distinct && expand_nodes(workspace.layers[layer].references,
                                                Layer<N, K, layer>::capacity, 1U << layer);
    });
    return is_distinct && has_zero_omitted_bits(midstate);
  }

  /// The leaves of the solution from left to right, with the two subtrees of a node in any order.
  SLUICE_HD const Words<index_count>& get_indices() const { return nodes_; }

 private:
  /// Replaces each node by its children, which are `stride` elements apart. Returns whether those
  /// are distinct; most candidates repeat a subtree near their root.
  SLUICE_HD bool expand_nodes(const u32* references, u32 bucket_capacity, u32 stride) {
    for_each_in_block<Block>(index_count / stride / 2, [&](u32 index) {
      u32* const node = &nodes_[2 * stride * index];
      const u32 bucket = *node >> (position_bits + distance_bits);
      const u32 slot =
          (bucket * bucket_capacity) + ((*node >> distance_bits) % (1 << position_bits));
      node[stride] = references[slot - (*node % (1 << distance_bits))];
      node[0] = references[slot];
    });
    Block::synchronize();
    for_each_in_block<Block>(index_count / stride, [&](u32 index) {
      u32 count = 0;
      for (u32 other = 0; other < index; ++other)
        count += nodes_[stride * other] == nodes_[stride * index] ? 1 : 0;
      if (count != 0) Block::fetch_add(duplicate_count_, count);
    });
    Block::synchronize();
    return duplicate_count_ == 0;
  }

  /// Hashes the leaves again, for the bits that the layers omit.
  SLUICE_HD bool has_zero_omitted_bits(const Midstate& midstate) {
    constexpr u32 omitted_bits = get_omitted_bits({N, K});
    constexpr u32 digest_leaf_count = Params{N, K}.get_digest_leaf_count();
    if constexpr (omitted_bits != 0) {
      for_each_in_block<Block>(index_count, [&](u32 index) {
        const u32 leaf = nodes_[index];
        const Words<16> bits = byteswap_words(compute_digest(midstate, leaf / digest_leaf_count));
        static_for<0, digest_leaf_count>([&]<std::size_t I>() {
          const u32 tail = extract_bits<((I + 1) * N) - omitted_bits, omitted_bits>(bits)[0];
          if (leaf % digest_leaf_count == I) Block::store_xor(omitted_xor_, tail);
        });
      });
      Block::synchronize();
    }
    return omitted_xor_ == 0;
  }

  Words<index_count> nodes_;
  u32 duplicate_count_;
  u32 omitted_xor_;
};

}  // namespace sluice::equihash
