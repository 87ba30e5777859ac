// Streebog (GOST R 34.11-2012, RFC 6986), in the byte order that libraries use.
#pragma once

#include "algos/primitives/hashing.hpp"
#include "algos/primitives/streebog_constants.hpp"

namespace sluice {

namespace streebog {

/// A 512-bit little-endian integer.
using Block = std::array<u64, 8>;

/// For each lane, the S-box and then the matrix.
inline constexpr auto tables = [] {
  std::array<std::array<u64, 256>, 8> result{};
  for (std::size_t lane = 0; lane < 8; ++lane) {
    std::array<u64, 256> products{};
    for (u32 byte = 1; byte < 256; ++byte) {
      products[byte] =
          products[byte & (byte - 1)] ^ matrix[63 - (8 * lane) - std::countr_zero(byte)];
    }
    for (u32 byte = 0; byte < 256; ++byte) result[lane][byte] = products[sbox[byte]];
  }
  return result;
}();

/// The standard's LPS.
template <class Tables>
SLUICE_HD constexpr Block round(const Block& block, const Tables& lanes) {
  const Block input = lanes.arrange_lanes(block);
  Block next{};
  static_for<0, 64>(
      [&]<std::size_t I>() { next[I % 8] ^= lanes.template look_up<I / 8, I % 8>(input[I / 8]); });
  return next;
}

template <std::size_t Bits>
inline constexpr u64 initial_lane = Bits == 512 ? 0 : 0x0101010101010101;

/// The round keys of a message's first block, which are constant.
template <std::size_t Bits>
inline constexpr std::array<Block, 13> first_keys = [] {
  std::array<Block, 13> keys{};
  keys[0].fill(initial_lane<Bits>);
  keys[0] = round(keys[0], LaneTables<tables>{});
  for (std::size_t i = 0; i < 12; ++i)
    keys[i + 1] = round(xor_arrays(keys[i], round_constants[i]), LaneTables<tables>{});
  return keys;
}();

template <std::size_t Bits, class Tables>
class Hasher {
 public:
  SLUICE_HD explicit Hasher(const Tables& lanes) : lanes_(lanes) {
    for (u64& lane : chain_) lane = initial_lane<Bits>;
  }

  /// `bit_count` is the number of message bits in `words`: below 512 for the last, padded block.
  SLUICE_HD void absorb(const Words<16>& words, u64 bit_count) {
    const Block block = to_integers<u64, little>(words);
    if (bit_count_ == 0) {
      Block text = block;
      rolled_for<12>([&](u32 i) {
        text = round(xor_arrays(text, get_runtime_table<first_keys<Bits>>()[i]), lanes_);
      });
      chain_ = xor_arrays(xor_arrays(chain_, block),
                          xor_arrays(text, get_runtime_table<first_keys<Bits>>().back()));
    } else {
      compress(block, bit_count_);
    }
    bit_count_ += bit_count;
    u128 carry = 0;
    static_for<0, 8>([&]<std::size_t I>() {
      carry = (carry >> 64) + sum_[I] + block[I];
      sum_[I] = static_cast<u64>(carry);
    });
  }

  SLUICE_HD Words<Bits / 32> finish() {
    Block block{bit_count_};
    rolled_for<2>([&](u32) {
      compress(block, 0);
      block = sum_;
    });
    return slice<Bits / 32, 16 - (Bits / 32)>(as_words<little>(chain_));
  }

 private:
  SLUICE_HD void compress(Block text, u64 position) {
    Block key = round(xor_arrays(chain_, {position}), lanes_);
    chain_ = xor_arrays(chain_, text);
    rolled_for<12>([&](u32 i) {
      text = round(xor_arrays(text, key), lanes_);
      key = round(xor_arrays(key, get_runtime_table<round_constants>()[i]), lanes_);
    });
    chain_ = xor_arrays(chain_, xor_arrays(text, key));
  }

  const Tables& lanes_;
  Block chain_;
  Block sum_{};
  u64 bit_count_ = 0;
};

/// Hashes `message` on the CPU.
template <std::size_t Bits>
Words<Bits / 32> hash_bytes(ByteView message) {
  const LaneTables<tables> lanes;
  Hasher<Bits, LaneTables<tables>> hasher{lanes};
  Bytes blocks(message.begin(), message.end());
  blocks.push_back(1);
  blocks.resize(divide_rounding_up(blocks.size(), sizeof(Block)) * sizeof(Block));
  for (std::size_t offset = 0; offset < blocks.size(); offset += sizeof(Block)) {
    hasher.absorb(load_le_words<16>(&blocks[offset]),
                  8 * std::min(sizeof(Block), message.size() - offset));
  }
  return hasher.finish();
}

}  // namespace streebog

/// Streebog as coins use it: the message and the 512-bit digest are big-endian integers. The
/// 256-bit digest stays little-endian, as proof of work compares it.
template <std::size_t Bits>
struct Gost {
  template <std::size_t Size, class Ops>
  static SLUICE_HD Words<Bits / 32> hash(const Words<Size>& message, const Ops& ops) {
    const auto lanes = ops.template lane_tables<streebog::tables>();
    streebog::Hasher<Bits, decltype(lanes)> hasher{lanes};
    for_each_block_unrolled<16>(pad_message<16, 0>(reverse_bytes(message), 0x01),
                                [&](const auto& block, u32 index) {
                                  hasher.absorb(block, 32 * std::min<u64>(16, Size - (16 * index)));
                                });
    return Bits == 512 ? reverse_bytes(hasher.finish()) : hasher.finish();
  }
};

}  // namespace sluice
