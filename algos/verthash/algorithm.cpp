#include "algos/verthash/algorithm.hpp"

#include "algos/verthash/data_store.hpp"

namespace sluice::verthash {

VerificationResult VerthashAlgorithm::verify(const Input& input, ByteView /*proof*/) const {
  const auto data = DataStore::get_data();
  const auto load_item = [&](u32 index) {
    return load_le_words<8>(&data->get_bytes()[u64{index} * item_stride]);
  };
  const auto header = load_le_words<block_header::words>(input.bytes.data());
  const Midstate midstate{header};
  std::array<SeedDigest, seed_digest_count> seed_digests;
  for (u32 i = 0; i < seed_digest_count; ++i)
    seed_digests[i] = midstate.compute_seeds(i, header.back());

  Mixer mixer{header};
  for (u32 rotation = 0; rotation < rotation_count; ++rotation) {
    for (const SeedDigest& seeds : seed_digests) mixer.mix_items(seeds, rotation, load_item);
  }
  return Verification{mixer.get_digest()};
}

bool VerthashAlgorithm::prepare_verifier(u64 /*height*/, const ProgressCallback& progress) const {
  return DataStore::get_data(progress) != nullptr;
}

}  // namespace sluice::verthash
