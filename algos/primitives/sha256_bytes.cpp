#include "algos/primitives/sha256_bytes.hpp"

#include <algorithm>

#include "algos/cpu_features.hpp"
#include "algos/primitives/sha256_ni.hpp"

namespace sluice {
namespace sha256 {

State compress_on_cpu(State chain, const Block& block) {
  if (!CpuFeatures::detected().sha) return compress(chain, block);
  compress_ni(std::span<State, 1>{&chain, 1}, std::span<const Block, 1>{&block, 1});
  return chain;
}

Digest hash(ByteView message) {
  State state = initial_state;
  const auto absorb_blocks = [&](ByteView bytes) {
    for (; bytes.size() >= block_bytes; bytes = bytes.subspan(block_bytes)) {
      state = compress_on_cpu(state, load_be_words<16>(bytes.data()));
    }
    return bytes;
  };
  const ByteView rest = absorb_blocks(message);

  std::array<u8, 2 * block_bytes> final_blocks{};
  std::ranges::copy(rest, final_blocks.begin());
  final_blocks[rest.size()] = 0x80;
  const std::size_t end =
      rest.size() + sizeof(u64) < block_bytes ? block_bytes : final_blocks.size();
  store_be(&final_blocks[end - sizeof(u64)], u64{8} * message.size());
  absorb_blocks({final_blocks.data(), end});
  return to_digest(state);
}

}  // namespace sha256

Digest sha256d(ByteView message) { return sha256::hash(sha256::hash(message).bytes()); }

}  // namespace sluice
