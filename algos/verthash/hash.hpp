// Verthash, Vertcoin's proof of work.
#pragma once

#include "algos/digest.hpp"
#include "algos/primitives/fnv.hpp"
#include "algos/primitives/keccak.hpp"

namespace sluice::verthash {

using Sha3With256Bits = Keccak<256, 6>;
using Sha3With512Bits = Keccak<512, 6>;

inline constexpr u64 data_bytes = 1'283'457'024;

/// Item i is the 32 bytes at offset i * `item_stride` of the data, so adjacent items overlap.
using Item = Words<8>;
inline constexpr u32 item_stride = 16;
inline constexpr u32 item_count = ((data_bytes - sizeof(Item)) / item_stride) + 1;

/// A hash reads one item for each rotation of each seed word.
using SeedDigest = Words<16>;
inline constexpr u32 seed_digest_count = 8;
inline constexpr u32 rotation_count = 32;

using Header = Words<block_header::words>;

/// The work that does not depend on the nonce.
struct Midstate {
  explicit Midstate(const Header& job_header) : header(job_header) {
    for (u32 i = 0; i < seed_digest_count; ++i) {
      Header variant = header;
      variant[0] = choose(0xffU, header[0] + i + 1, header[0]);
      seed_hashes[i] = SeedHash::from(variant);
    }
  }

  SLUICE_HD Header get_header(u32 nonce) const {
    return concatenate_arrays(slice<block_header::words - 1>(header), Words<1>{nonce});
  }

  SLUICE_HD SeedDigest compute_seeds(u32 digest_index, u32 nonce) const {
    return seed_hashes[digest_index](get_header(nonce), PortableMath{});
  }

  using SeedHash = Prepared<Sha3With512Bits, block_header::words>;

  Header header;
  std::array<SeedHash, seed_digest_count> seed_hashes;
};

class Mixer {
 public:
  SLUICE_HD explicit Mixer(const Header& header)
      : state_(compute_hash<Sha3With256Bits>(header, PortableMath{})) {}

  /// A hash calls this for each rotation, and within it for each seed digest. `load_item(index)`
  /// returns an Item.
  template <class ItemLoader>
  SLUICE_HD void mix_items(const SeedDigest& seeds, u32 rotation, const ItemLoader& load_item) {
    static_for<0, 16>([&]<std::size_t I>() {
      mix_item(load_item(fnv1a(rotr32_by(seeds[I], -rotation), accumulator_) % item_count));
    });
  }

  SLUICE_HD Digest get_digest() const { return {state_}; }

 private:
  SLUICE_HD void mix_item(const Item& item) {
    static_for<0, 8>([&]<std::size_t I>() {
      state_[I] = fnv1a(state_[I], item[I]);
      accumulator_ = fnv1a(accumulator_, item[I]);
    });
  }

  Words<8> state_;
  u32 accumulator_ = fnv_basis;
};

}  // namespace sluice::verthash
