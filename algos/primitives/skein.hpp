// Skein-512, version 1.3.
#pragma once

#include "algos/primitives/hashing.hpp"

namespace sluice {
namespace skein {

using Block = std::array<u64, 8>;

constexpr int get_rotation(std::size_t round, std::size_t pair) {
  constexpr std::array<int, 32> rotations{46, 36, 19, 37, 33, 27, 14, 42, 17, 49, 36,
                                          39, 44, 9,  54, 56, 39, 30, 34, 24, 13, 50,
                                          10, 17, 25, 29, 39, 43, 8,  35, 56, 22};
  return rotations[(round % 8 * 4) + pair];
}

/// The cipher Threefish-512.
template <class Math>
SLUICE_HD constexpr Block encrypt(const Block& key, u64 tweak_low, u64 tweak_high, Block v,
                                  const Math& math) {
  constexpr std::size_t round_count = 72;
  const std::array<u64, 3> tweaks{tweak_low, tweak_high, tweak_low ^ tweak_high};
  std::array<u64, 9> keys{};
  keys[8] = 0x1bd11bdaa9fc1a22;
  static_for<0, 8>([&]<std::size_t I>() { keys[8] ^= keys[I] = key[I]; });

  const auto add_subkey = [&]<std::size_t SubkeyIndex>() {
    static_for<0, 8>([&]<std::size_t I>() { v[I] += keys[(SubkeyIndex + I) % 9]; });
    v[5] += tweaks[SubkeyIndex % 3];
    v[6] += tweaks[(SubkeyIndex + 1) % 3];
    v[7] += SubkeyIndex;
  };
  static_for<0, round_count>([&]<std::size_t Round>() {
    if constexpr (Round % 4 == 0) add_subkey.template operator()<Round / 4>();
    static_for<0, 4>([&]<std::size_t Pair>() {
      constexpr int distance = get_rotation(Round, Pair);
      v[2 * Pair] = math.add(v[2 * Pair], v[(2 * Pair) + 1]);
      v[(2 * Pair) + 1] = rotl<distance>(v[(2 * Pair) + 1], math) ^ v[2 * Pair];
    });
    v = {v[2], v[1], v[4], v[7], v[6], v[5], v[0], v[3]};
  });
  add_subkey.template operator()<round_count / 4>();
  return v;
}

enum class BlockType : u8 { configuration = 4, message = 48, output = 63 };

struct Tweak {
  BlockType type;
  u64 position;  ///< Byte count of this type, up to the end of the block.
  bool is_first = true;
  bool is_last = true;
};

/// Processes one block in Skein's chaining mode, UBI.
template <class Math>
SLUICE_HD constexpr Block process_block(const Block& chain, const Block& block, const Tweak& tweak,
                                        const Math& math) {
  const u64 flags =
      (tweak.is_first ? 0x40 : 0) | (tweak.is_last ? 0x80 : 0) | static_cast<u64>(tweak.type);
  return xor_arrays(encrypt(chain, tweak.position, flags << 56, block, math), block);
}

}  // namespace skein

template <std::size_t Bits>
struct Skein {
  static constexpr std::size_t head_words = 16;

  static SLUICE_HD skein::Block initial() {
    constexpr u64 schema_and_version = 0x1'33414853;  // "SHA3", version 1
    constexpr skein::Block chain = skein::process_block(
        {}, {schema_and_version, Bits}, {skein::BlockType::configuration, 32}, PortableMath{});
    return chain;
  }

  template <class Math>
  static SLUICE_HD skein::Block absorb(const skein::Block& chain, const Words<16>& head,
                                       const Math& math) {
    return skein::process_block(chain, to_integers<u64, little>(head),
                                {skein::BlockType::message, sizeof head, true, false}, math);
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(skein::Block chain, const Words<Size>& rest, const Math& math) {
    for_each_block<16>(
        slice<divide_rounding_up(Size, 16) * 16>(rest), [&](const auto& block, u32 index) {
          const u64 end = std::min<u64>(+Size, 16 * (index + 1));
          const skein::Tweak tweak{skein::BlockType::message, 4 * (Absorbed + end),
                                   Absorbed + index == 0, end == Size};
          chain = skein::process_block(chain, to_integers<u64, little>(block), tweak, math);
        });
    return slice<Bits / 32>(as_words<little>(
        skein::process_block(chain, {}, {skein::BlockType::output, sizeof(u64)}, math)));
  }
};

}  // namespace sluice
