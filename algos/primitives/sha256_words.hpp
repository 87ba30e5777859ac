// SHA-256 of a fixed number of words.
#pragma once

#include "algos/primitives/hashing.hpp"
#include "algos/primitives/sha256.hpp"

namespace sluice {

struct Sha256 {
  static SLUICE_HD sha256::State initial() {
    constexpr sha256::State state = sha256::initial_state;
    return state;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<8> finish(sha256::State state, const Words<Size>& rest, const Math& math) {
    for_each_block_unrolled<16>(
        pad_with_length<16, 2, Absorbed>(rest),
        [&](const auto& block, u32) { state = compress(state, byteswap_words(block), math); });
    return byteswap_words(state);
  }

  /// Tag passed instead of a Math. Selects the non-inlined `compress`, for infrequent hashes.
  struct NoInline {};

  template <class Math>
  static SLUICE_HD sha256::State compress(const sha256::State& state, const sha256::Block& block,
                                          const Math& math) {
    return sha256::compress(state, block, math);
  }

  static SLUICE_OUTLINED sha256::State compress(sha256::State state, sha256::Block block,
                                                NoInline /*tag*/) {
    return sha256::compress(state, block);
  }
};

}  // namespace sluice
