// Whirlpool, as in ISO 10118-3, and its version of 2001, Whirlpool-T.
#pragma once

#include "algos/primitives/aes.hpp"
#include "algos/primitives/circulant.hpp"

namespace sluice {

namespace whirlpool {

inline constexpr std::array<u8, 256> sbox = [] {
  const auto box = [](u64 digits, u32 index) {
    return static_cast<u32>(digits >> (60 - 4 * index)) & 15;
  };
  constexpr u64 e = 0x1b9cd6f3e874a250;
  constexpr u64 e_inverse = 0xf0d7be5a92c13486;
  std::array<u8, 256> outputs{};
  for (u32 byte = 0; byte < outputs.size(); ++byte) {
    const u32 high = box(e, byte / 16);
    const u32 low = box(e_inverse, byte % 16);
    const u32 middle = box(0x7cbde49f638a2510, high ^ low);
    outputs[byte] = static_cast<u8>((16 * box(e, high ^ middle)) + box(e_inverse, low ^ middle));
  }
  return outputs;
}();

inline constexpr auto round_constants = to_integers<u64, little>(load_le_words<20>(sbox.data()));
inline constexpr auto table = aes::make_column_table<u64>({1, 1, 4, 1, 8, 5, 2, 9}, sbox, 0x11d);
inline constexpr auto whirlpool_t_table =
    aes::make_column_table<u64>({1, 1, 3, 1, 5, 8, 9, 5}, sbox, 0x11d);

constexpr std::size_t shift(std::size_t column) { return 8 - column; }

}  // namespace whirlpool

/// Each block is encrypted with the chaining value as the key.
template <const auto& Table>
class Whirlpool {
  using Block = std::array<u64, 8>;
  static constexpr u32 round_count = 10;

 public:
  /// A chaining value, followed by its round keys. Precomputed, they save half of a block's
  /// lookups.
  using State = std::array<Block, 1 + round_count>;
  static constexpr bool has_costly_init = true;
  static constexpr std::size_t head_words = 16;

  static State initial() { return expand_key({}); }

  static State absorb(const State& state, const Words<head_words>& head, const PortableOps& ops) {
    return expand_key(compress(state, head, ops.table<Table>()));
  }

  template <std::size_t Absorbed, std::size_t Size, class Ops>
  static SLUICE_HD Words<16> finish(const State& state, const Words<Size>& rest, const Ops& ops) {
    const auto table = ops.template table<Table>();
    const auto blocks = pad_with_length<16, 8, Absorbed>(rest);
    Block chain = compress(state, slice<16>(blocks), table);
    static_for<1, std::tuple_size_v<decltype(blocks)> / 16>([&]<std::size_t I>() {
      // A block after the message has only the marker and the length, in its first and last words.
      constexpr u32 nonzero_words = 16 * I < Size ? 0xffff : 0x8001;
      chain = compress_without_round_keys<nonzero_words>(chain, slice<16, 16 * I>(blocks), table);
    });
    return as_words<little>(chain);
  }

 private:
  template <class View>
  static SLUICE_HD Block compute_next_key(const Block& key, u32 round, const View& table) {
    return xor_arrays(circulant_round<whirlpool::shift>(key, table),
                      {get_runtime_table<whirlpool::round_constants>()[round]});
  }

  static State expand_key(const Block& chain) {
    State keys{chain};
    for (u32 round = 0; round < round_count; ++round)
      keys[round + 1] = compute_next_key(keys[round], round, PortableTable<Table>{});
    return keys;
  }

  template <class View>
  static SLUICE_HD Block compress(const State& keys, const Words<16>& block, const View& table) {
    const Block input = xor_arrays(keys[0], to_integers<u64, little>(block));
    Block text = input;
    rolled_for<round_count>([&](u32 round) {
      text = xor_arrays(circulant_round<whirlpool::shift>(text, table), keys[round + 1]);
    });
    return xor_arrays(input, text);
  }

  /// `block` is zero outside the mask NonzeroWords. There the text equals the key, so their lookups
  /// in the first round cancel.
  template <u32 NonzeroWords, class View>
  static SLUICE_HD Block compress_without_round_keys(Block key, const Words<16>& block,
                                                     const View& table) {
    const Block input = xor_arrays(key, to_integers<u64, little>(block));
    Block text = xor_arrays(circulant_round<whirlpool::shift, NonzeroWords>(input, table),
                            circulant_round<whirlpool::shift, NonzeroWords>(key, table));
    text[0] ^= get_runtime_table<whirlpool::round_constants>()[0];
    key = compute_next_key(key, 0, table);
    rolled_for<round_count - 1>([&](u32 round) {
      key = compute_next_key(key, round + 1, table);
      text = xor_arrays(circulant_round<whirlpool::shift>(text, table), key);
    });
    return xor_arrays(input, text);
  }
};

/// Whirlpool, reduced to 32 bytes: byte i of its digest XOR byte i + 16.
struct WhirlpoolX : Whirlpool<whirlpool::table> {
  template <std::size_t Absorbed, std::size_t Size, class Ops>
  static SLUICE_HD Words<8> finish(const State& state, const Words<Size>& rest, const Ops& ops) {
    const Words<16> digest = Whirlpool::finish<Absorbed>(state, rest, ops);
    return xor_arrays(slice<8>(digest), slice<8, 4>(digest));
  }
};

}  // namespace sluice
