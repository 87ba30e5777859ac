// scrypt (RFC 7914) as coins use it: r = p = 1, with the header as both password and salt.
#pragma once

#include "algos/primitives/romix.hpp"
#include "algos/primitives/salsa.hpp"
#include "algos/primitives/sha256_words.hpp"

namespace sluice {

class Scrypt {
 public:
  static constexpr std::size_t entry_words = 32;

  template <class Ops>
  static SLUICE_HD Words<8> hash(const Words<block_header::words>& header, const Ops& ops) {
    const Words<8> key = compute_hash<Sha256>(header, Sha256::NoInline{});
    const Hmac hmac{make_keyed_state(key, 0x36363636), make_keyed_state(key, 0x5c5c5c5c)};

    // PBKDF2 with one iteration: each 32-byte block is the HMAC of the salt and the block number.
    Words<entry_words> x{};
    rolled_for<entry_words / 8>(
        [&](u32 i) { x = concatenate_arrays(slice<entry_words - 8, 8>(x), hmac(header, i + 1)); });
    return hmac(romix::mix<Salsa<8>>(x, ops.scratchpad, ops), 1);
  }

 private:
  struct Hmac {
    sha256::State inner;
    sha256::State outer;

    template <std::size_t Size>
    SLUICE_HD Words<8> operator()(const Words<Size>& salt, u32 block_number) const {
      constexpr Sha256::NoInline no_inline;
      const auto message = concatenate_arrays(salt, Words<1>{byteswap32(block_number)});
      return Sha256::finish<16>(outer, Sha256::finish<16>(inner, message, no_inline), no_inline);
    }
  };

  static SLUICE_HD sha256::State make_keyed_state(const Words<8>& key, u32 pad_word) {
    sha256::Block block = slice<16>(byteswap_words(key));
    for (u32& word : block) word ^= pad_word;
    return Sha256::compress(Sha256::initial(), block, Sha256::NoInline{});
  }
};

}  // namespace sluice
