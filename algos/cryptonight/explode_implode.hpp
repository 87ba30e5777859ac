// Explode and implode: the phases that stream eight blocks of "text" through AES, into the
// scratchpad and out of it.
//
// A ThreadGroup distributes the eight blocks over its threads. It provides:
//   blocks: the block count per thread (8 on the CPU, 1 on the GPU)
//   first(): the index of this thread's first block
//   shuffle_from_next(block): the `block` argument of the next thread
#pragma once

#include "algos/cryptonight/sponge.hpp"

namespace sluice::cryptonight {

inline constexpr u32 text_blocks = 8;
inline constexpr u32 text_bytes = text_blocks * sizeof(Block);

template <class ThreadGroup, class Aes>
class Text {
 public:
  using Blocks = std::array<Block, ThreadGroup::blocks>;

  /// The AES key is the sponge's blocks `key_block` and `key_block + 1`.
  SLUICE_HD Text(const Sponge& sponge, std::size_t key_block, const ThreadGroup& thread_group,
                 const Aes& aes)
      : thread_group_(thread_group),
        aes_(aes),
        keys_(aes::expand_key<round_count>(sponge.block(key_block), sponge.block(key_block + 1))) {
    for (u32 i = 0; i < ThreadGroup::blocks; ++i) {
      blocks_[i] = sponge.block(Sponge::first_text_block + thread_group.first() + i);
    }
  }

  SLUICE_HD const Blocks& blocks() const { return blocks_; }

  SLUICE_HD void set_blocks(const Blocks& blocks) { blocks_ = blocks; }
  SLUICE_HD void xor_with(const Blocks& other) { blocks_ = xor_arrays(blocks_, other); }

  SLUICE_HD void encrypt() {
    static_for<0, round_count * ThreadGroup::blocks>([&]<std::size_t Step>() {
      Block& block = blocks_[Step % ThreadGroup::blocks];
      block = aes_.round(block, keys_[Step / ThreadGroup::blocks]);
    });
  }

  /// XORs each block with the next, cyclically.
  SLUICE_HD void mix() {
    const Block wrapped = thread_group_.shuffle_from_next(blocks_.front());
    static_for<1, ThreadGroup::blocks>(
        [&]<std::size_t I>() { blocks_[I - 1] = blocks_[I - 1] ^ blocks_[I]; });
    blocks_.back() = blocks_.back() ^ wrapped;
  }

  SLUICE_HD void run_mix_rounds() {
    SLUICE_KEEP_LOOP
    for (int i = 0; i < 16; ++i) {
      encrypt();
      mix();
    }
  }

 private:
  static constexpr std::size_t round_count = 10;

  ThreadGroup thread_group_;
  Aes aes_;
  std::array<Block, round_count> keys_;
  Blocks blocks_;
};

/// Reads this thread's blocks of the text that `explode` wrote at `step`. The offset wraps around.
template <class ThreadGroup, class Scratchpad>
SLUICE_HD auto read_text(const Variant& variant, const Scratchpad& scratchpad,
                         const ThreadGroup& thread_group, u32 step) {
  const u32 offset = (step * text_bytes) & (variant.memory - 1);
  std::array<Block, ThreadGroup::blocks> blocks;
  static_for<0, ThreadGroup::blocks>([&]<std::size_t I>() {
    blocks[I] = scratchpad.load(offset + ((thread_group.first() + I) * sizeof(Block)));
  });
  return blocks;
}

/// Runs the subrange of steps that `split` selects, which must not be empty. Calls `is_stopped(i)`
/// before each step i, and returns early if the result is true.
template <class ThreadGroup, class Aes, class Scratchpad, class StopPredicate>
SLUICE_HD void explode(const Variant& variant, const Sponge& sponge, const Scratchpad& scratchpad,
                       const ThreadGroup& thread_group, const Aes& aes,
                       const StopPredicate& is_stopped, RangeSplit split = {}) {
  const u32 begin = split.begin(variant.memory / text_bytes);
  const u32 end = split.end(variant.memory / text_bytes);
  Text text{sponge, 0, thread_group, aes};
  if (begin != 0) {
    text.set_blocks(read_text(variant, scratchpad, thread_group, begin - 1));
  } else if (variant.extras.heavy) {
    text.run_mix_rounds();
  }
  SLUICE_KEEP_LOOP
  for (u32 step = begin; step < end && !is_stopped(step); ++step) {
    text.encrypt();
    static_for<0, ThreadGroup::blocks>([&]<std::size_t I>() {
      scratchpad.store((step * text_bytes) + ((thread_group.first() + I) * sizeof(Block)),
                       text.blocks()[I]);
    });
  }
}

/// Like `explode`, runs one subrange. Between subranges the text is stored in `sponge`.
template <class ThreadGroup, class Aes, class Scratchpad, class StopPredicate>
SLUICE_HD void implode(const Variant& variant, Sponge& sponge, const Scratchpad& scratchpad,
                       const ThreadGroup& thread_group, const Aes& aes,
                       const StopPredicate& is_stopped, RangeSplit split = {}) {
  const auto read = [&](u32 step) { return read_text(variant, scratchpad, thread_group, step); };
  const bool has_two_passes = variant.implodes_twice();
  const u32 pair_count = variant.memory / text_bytes / (has_two_passes ? 1 : 2);
  const u32 begin = 2 * split.begin(pair_count);
  const u32 end = 2 * split.end(pair_count);

  // Reads are prefetched two steps ahead: GPU memory latency is high while main loops run.
  Text text{sponge, 2, thread_group, aes};
  std::array prefetched{read(begin), read(begin + 1)};
  SLUICE_KEEP_LOOP
  for (u32 step = begin; step < end && !is_stopped(step); step += 2) {
    static_for<0, 2>([&]<std::size_t I>() {
      text.xor_with(prefetched[I]);
      prefetched[I] = read(step + 2 + I);
      text.encrypt();
      if (has_two_passes) text.mix();
    });
  }
  if (has_two_passes && end == 2 * pair_count) text.run_mix_rounds();
  for (u32 i = 0; i < ThreadGroup::blocks; ++i) {
    sponge.set_block(Sponge::first_text_block + thread_group.first() + i, text.blocks()[i]);
  }
}

}  // namespace sluice::cryptonight
