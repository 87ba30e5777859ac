// SHAvite-3-512, as in the SHA-3 contest's second round, with AES in its standard byte order.
#pragma once

#include "algos/primitives/aes.hpp"
#include "algos/primitives/hashing.hpp"

namespace sluice {

class Shavite {
 public:
  using State = Words<16>;
  static constexpr bool has_costly_init = true;

  static State initial() {
    const auto rounds = aes::make_rounds(PortableOps{});
    return compress(compress({}, {}, 0, rounds), {512}, 0, rounds);
  }

  /// `message` must fit one block.
  template <std::size_t Absorbed, std::size_t Size, class Ops>
  static SLUICE_HD State finish(const State& state, const Words<Size>& message, const Ops& ops) {
    constexpr u32 bit_count = 32 * Size;
    Words<32> block = pad_message<32, 5>(message);
    block[27] = bit_count << 16;
    block[31] = 512 << 16;
    return compress(state, block, bit_count, aes::make_rounds(ops));
  }

 private:
  /// The key words of one round.
  using Keys = Words<32>;

  template <std::size_t First, std::size_t Size>
  static SLUICE_HD aes::Block get_block(const Words<Size>& words) {
    return aes::Block{slice<4, First>(words)};
  }

  template <class Aes>
  static SLUICE_HD State round(const State& p, const Keys& keys, const Aes& aes) {
    const auto feistel = [&]<std::size_t Half>() {
      aes::Block x = get_block<(8 * Half) + 4>(p) ^ get_block<16 * Half>(keys);
      static_for<1, 4>(
          [&]<std::size_t I>() { x = aes.round(x, get_block<(16 * Half) + (4 * I)>(keys)); });
      return aes.round(x, get_block<8 * Half>(p)).words;
    };
    return concatenate_arrays(concatenate_arrays(slice<4, 12>(p), feistel.template operator()<0>()),
                              concatenate_arrays(slice<4, 4>(p), feistel.template operator()<1>()));
  }

  /// The nonlinear key expansion. The counter, of which only the first word is nonzero, is XORed
  /// into one group in each of the iterations 0, 2, 4 and 6.
  template <class Aes>
  static SLUICE_HD void expand_keys_nonlinear(Keys& k, u32 iteration, u32 counter, const Aes& aes) {
    static_for<0, 8>([&]<std::size_t Group>() {
      constexpr std::size_t u = 4 * Group;
      aes::Block round_key = get_block<(u + 28) % 32>(k);
      if (Group == 0 && iteration == 0) round_key = round_key ^ aes::Block{{counter, 0, 0, ~0U}};
      if (Group == 1 && iteration == 2) round_key = round_key ^ aes::Block{{0, 0, 0, ~counter}};
      if (Group == 7 && iteration == 4) round_key = round_key ^ aes::Block{{0, 0, counter, ~0U}};
      if (Group == 6 && iteration == 6) round_key = round_key ^ aes::Block{{0, counter, 0, ~0U}};
      const aes::Block next = aes.round({{k[u + 1], k[u + 2], k[u + 3], k[u]}}, round_key);
      static_for<0, 4>([&]<std::size_t I>() { k[u + I] = next.words[I]; });
    });
  }

  template <class Aes>
  static SLUICE_HD State compress(const State& chain, Keys keys, u32 counter, const Aes& aes) {
    State state = chain;
    rolled_for<7>([&](u32 iteration) {
      state = round(state, keys, aes);
      expand_keys_nonlinear(keys, iteration, counter, aes);
      state = round(state, keys, aes);
      static_for<0, 32>([&]<std::size_t I>() { keys[I] ^= keys[(I + 25) % 32]; });
    });
    return xor_arrays(chain, state);
  }
};

}  // namespace sluice
