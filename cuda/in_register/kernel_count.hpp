#pragma once

#include "algos/in_register/hashes.hpp"

namespace sluice::gpu {

template <class Hash, class... Hashes>
inline constexpr bool is_one_of = (std::same_as<Hash, Hashes> || ...);

/// Hash has kernels for this many PipePolicy values, counted from the first. Only 32-bit
/// additions gain from the multiply-add pipe.
template <InRegisterHash Hash>
constexpr u32 get_kernel_count() {
  using namespace in_register;
  if (SharesWorkAcrossVersions<Hash> || std::same_as<Hash, Sha256csm>) return 3;
  return is_one_of<Hash, Blake256Once, Blake256EightRounds, Blake2sOnce, SkeinSha256, Lbry> ? 2 : 1;
}

}  // namespace sluice::gpu
