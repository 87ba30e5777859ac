// SHA-256 of byte strings.
#pragma once

#include "algos/digest.hpp"
#include "algos/primitives/sha256.hpp"
#include "algos/words.hpp"

namespace sluice {
namespace sha256 {

template <std::size_t Count>
constexpr Words<Count> load_be_words(const u8* bytes) {
  return byteswap_words(load_le_words<Count>(bytes));
}

SLUICE_HD constexpr Digest to_digest(const State& state) { return {byteswap_words(state)}; }

/// `compress`, with the SHA extensions if this CPU has them.
State compress_on_cpu(State chain, const Block& block);

/// Hashes `message` on the CPU.
Digest hash(ByteView message);

}  // namespace sha256

Digest sha256d(ByteView message);

}  // namespace sluice
