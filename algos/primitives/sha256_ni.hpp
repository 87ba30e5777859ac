// SHA-256's compression function on x86's SHA extensions.
#pragma once

#include <span>

#include "algos/primitives/sha256.hpp"

namespace sluice::sha256 {

/// Number of interleaved compressions that hides the latency of the round instruction.
inline constexpr std::size_t ni_ways = 2;

/// Compresses each block into its state. Requires `CpuFeatures::sha`.
template <std::size_t Ways>
void compress_ni(std::span<State, Ways> states, std::span<const Block, Ways> blocks);

}  // namespace sluice::sha256
