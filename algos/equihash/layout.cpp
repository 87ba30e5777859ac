#include "algos/equihash/layout.hpp"

#include <algorithm>

namespace sluice::equihash {

WorkspaceLayout::WorkspaceLayout(const Params& params) : candidate_count_(reserve_words(1)) {
  for (u32 layer = 0; layer < params.k; ++layer)
    bucket_sizes_[layer] =
        reserve_words(u64{counter_stride} * get_layer_layout(params, layer).get_bucket_count());
  candidates_ = reserve_words(max_candidate_count);

  std::array<u64, 2> entry_words{};
  for (u32 layer = 0; layer < params.k; ++layer) {
    const LayerLayout layout = get_layer_layout(params, layer);
    references_[layer] = reserve_words(layout.get_slot_count());
    entry_words[layer % 2] =
        std::max(entry_words[layer % 2], layout.get_slot_count() * layout.entry_words);
  }
  entries_ = {reserve_words(entry_words[0]), reserve_words(entry_words[1])};
}

u64 WorkspaceLayout::reserve_words(u64 word_count) {
  constexpr u64 alignment = 256;
  return std::exchange(
      size_, size_ + (alignment * divide_rounding_up(word_count * sizeof(u32), alignment)));
}

Workspace WorkspaceLayout::make_workspace(u8* memory) const {
  const auto get_words = [&](u64 offset) { return reinterpret_cast<u32*>(memory + offset); };
  Workspace workspace{{}, get_words(candidate_count_), get_words(candidates_)};
  for (u32 layer = 0; layer < max_layer_count; ++layer) {
    workspace.layers[layer] = {get_words(bucket_sizes_[layer]), memory + entries_[layer % 2],
                               get_words(references_[layer])};
  }
  return workspace;
}

}  // namespace sluice::equihash
