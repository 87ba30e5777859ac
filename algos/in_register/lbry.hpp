#pragma once

#include "algos/header_layout.hpp"
#include "algos/in_register/sha256_midstate.hpp"
#include "algos/primitives/ripemd160.hpp"
#include "algos/primitives/sha512.hpp"

namespace sluice {

/// LBRY's hash: sha256d, SHA-512, RIPEMD-160 of each half, and sha256d of both results.
struct LbryMidstate {
  /// Bitcoin's header, with the root of the claim trie after the Merkle root.
  static constexpr HeaderLayout layout{.min_size = block_header::size + Digest::size,
                                       .nonce_offset = block_header::nonce + Digest::size};

  Sha256Midstate<layout.min_size> first_pass;

  static LbryMidstate from(ByteView header) { return {decltype(first_pass)::from(header)}; }

  template <class Math>
  SLUICE_HD Digest compute_digest(u32 nonce, const Math& math) const {
    const Words<8> block_hash = byteswap_words(sha256::rehash(first_pass.hash(nonce, math), math));
    const Words<16> halves = compute_hash<Sha512<512>>(block_hash, math);
    Words<10> digests{};
    for_each_block<8>(halves, [&](const Words<8>& half, u32) {
      digests = concatenate_arrays(slice<5, 5>(digests), compute_hash<Ripemd160>(half, math));
    });
    return sha256::to_digest(sha256::rehash(sha256::rehash(byteswap_words(digests), math), math));
  }
};

}  // namespace sluice
