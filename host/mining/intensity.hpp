// ccminer's unit of batch size: the integer part is log2 of the hash count, and the fraction adds
// to it linearly, in steps of 256 hashes.
#pragma once

#include <bit>
#include <cmath>

#include "algos/portable.hpp"

namespace sluice {

inline u64 compute_intensity_hash_count(double intensity) {
  const double power = std::exp2(std::floor(intensity));
  const double step_count = std::floor((intensity - std::floor(intensity)) * power / 256);
  return static_cast<u64>(power + (256 * step_count));
}

inline double compute_intensity(u64 hash_count) {
  if (hash_count == 0) return 0;
  const auto power = static_cast<double>(std::bit_floor(hash_count));
  return std::log2(power) + ((static_cast<double>(hash_count) - power) / power);
}

}  // namespace sluice
