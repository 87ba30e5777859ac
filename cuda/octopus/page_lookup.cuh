// The page lookups of a warp's 32 hashes, all in flight at once. A page's read coalesces only if
// adjacent lanes share it, so each of eight lanes holds one slice of the states of all eight.
#pragma once

#include "algos/octopus/hash.hpp"
#include "algos/octopus/transform.hpp"
#include "cuda/dataset/search_launch.hpp"

namespace sluice::gpu {

/// Indexed by the lane that owns the hash.
struct PageLookupMemory {
  octopus::ColumnTable<16> seeds;
  octopus::ColumnTable<octopus::lookup_count> salts;
  octopus::ColumnTable<8> mix_hashes;  ///< The result.

  // Scratch space for one step.
  std::array<octopus::Chunk, octopus::group_size> selectors;
  std::array<octopus::Chunk, octopus::chunks_per_column> page_indices;
};

/// All lanes of the warp must call this, between two warp barriers.
__device__ inline void look_up_pages(PageLookupMemory& memory, const DagView& dataset) {
  using dataset::fnv1;
  constexpr u32 slice_count = 8;
  using Slices = std::array<octopus::StateSlice, slice_count>;
  const u32 lane = threadIdx.x % octopus::group_size;
  const u32 slice_index = lane % slice_count;
  const u32 first_owner = lane - slice_index;
  const uint4* first_slice = dataset.memory + slice_index;
  asm("" : "+l"(first_slice));  // Otherwise nvcc adds `slice_index` to each page's address.

  // The states are `products` ^ `pages`. With the loads and the xor in different iterations, the
  // compiler cannot delay a load until another has completed.
  Slices products;
  Slices pages{};
  static_for<0, slice_count>([&]<std::size_t I>() {
    const Words<4> words = memory.seeds.chunks[slice_index % 4][first_owner + I].words;
    products[I] = {words, words};
  });
  const auto get_state = [&](u32 hash_index) {
    return octopus::StateSlice{xor_arrays(products[hash_index][0], pages[hash_index][0]),
                               xor_arrays(products[hash_index][1], pages[hash_index][1])};
  };

  rolled_for<octopus::lookup_count>([&](u32 step) {
    const u32 salt = memory.salts.chunks[step / 4][lane].words[step % 4];
    Slices states;
    static_for<0, slice_count>([&]<std::size_t I>() { states[I] = get_state(I); });

    // Word `step` of a state selects its page. The owner computes the page's index, which costs an
    // eighth of what it would in the lane that has the word.
    if (slice_index == step / 4) {
      static_for<0, slice_count>(
          [&]<std::size_t I>() { memory.selectors[first_owner + I] = {states[I][0]}; });
    }
    __syncwarp();
    memory.page_indices[lane / 4].words[lane % 4] =
        dataset.item_count.reduce(fnv1(salt, memory.selectors[lane].words[step % 4]));
    __syncwarp();
    const auto page_indices = octopus::load_chunks<slice_count>(
        [&](u32 chunk_index) { return memory.page_indices[(first_owner / 4) + chunk_index]; });

    static_for<0, slice_count>([&]<std::size_t I>() {
      const uint4* const address = first_slice + (u64{page_indices[I]} * 2 * slice_count);
      pages[I] = {get_words(__ldcg(address)), get_words(__ldcg(address + slice_count))};
      products[I] = {fnv1(states[I][0], Words<4>{}), fnv1(states[I][1], Words<4>{})};
    });
  });

  static_for<0, slice_count>([&]<std::size_t I>() {
    memory.mix_hashes.chunks[slice_index / 4][first_owner + I].words[slice_index % 4] =
        octopus::compress_slice(get_state(I));
  });
}

}  // namespace sluice::gpu
