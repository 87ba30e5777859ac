#pragma once

#include "algos/dataset/algorithm.hpp"
#include "algos/dataset/cache_store.hpp"

namespace sluice {

/// If `algorithm` has light caches, starts building those of its known answer and of
/// `first_height`. Each takes a core for up to seconds, which overlap the start of the devices.
inline void prefetch_light_caches(const Algorithm& algorithm,
                                  std::optional<u64> first_height = std::nullopt) {
  const auto* const with_dataset = dynamic_cast<const dataset::DatasetAlgorithm*>(&algorithm);
  if (with_dataset == nullptr) return;
  dataset::prefetch_light_cache(with_dataset->get_epoch(algorithm.known_answer.height));
  if (first_height) dataset::prefetch_light_cache(with_dataset->get_epoch(*first_height));
}

}  // namespace sluice
