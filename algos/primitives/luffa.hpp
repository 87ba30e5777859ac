// Luffa-512, version 2.
#pragma once

#include "algos/primitives/circuit.hpp"

namespace sluice {

namespace luffa {

inline constexpr std::size_t lane_count = 5;
inline constexpr u32 step_count = 8;
using Lane = Words<8>;
using State = std::array<Lane, lane_count>;

/// SubCrumb of a lane, and the first step of MixWord: word i is XORed into word i + 4.
inline constexpr Circuit<8, 14, 8> substitution{{{{0xc9, 3, 2, 0},
                                                  {0x1e, 3, 1, 0},
                                                  {0x56, 8, 9, 1},
                                                  {0x69, 10, 8, 0},
                                                  {0xa9, 11, 10, 9},
                                                  {0x69, 12, 9, 0},
                                                  {0xe1, 7, 5, 4},
                                                  {0x56, 6, 5, 4},
                                                  {0xa6, 14, 15, 6},
                                                  {0x96, 16, 14, 13},
                                                  {0xbd, 16, 14, 5},
                                                  {0x96, 18, 12, 5},
                                                  {0x69, 18, 15, 11},
                                                  {0x69, 16, 10, 5}}},
                                                {13, 12, 11, 10, 17, 19, 20, 21}};

/// Two constants per lane for each step, for words 0 and 4. They are XORed in before the last
/// operations of MixWord, as free operands of three-input XORs, and are adjusted for those.
inline constexpr auto constants = [] {
  std::array<u64, lane_count> registers{0x181cca53380cde06, 0x5b6f0876f16f8594, 0x7e106ce938979cb0,
                                        0xbb62f36492e93c29, 0x9a025047cff2a940};
  std::array<Words<2 * lane_count>, step_count> table{};
  for (auto& step_constants : table) {
    for (std::size_t i = 0; i < step_constants.size(); ++i) {
      u64& bits = registers[i / 2];
      bits = std::rotl((bits << 1) ^ ((bits >> 63) * 0xc4d6496c55c61c8d), 32);
      step_constants[i] = static_cast<u32>(bits);
    }
    for (std::size_t i = 0; i < step_constants.size(); i += 2) {
      step_constants[i + 1] = std::rotr(step_constants[i + 1], 1);
      step_constants[i] ^= step_constants[i + 1];
    }
  }
  return table;
}();

/// Multiplies by x. The words are polynomial coefficients modulo x^8 + x^4 + x^3 + x + 1.
SLUICE_HD Lane multiply_by_x(const Lane& x) {
  return {x[7], x[0] ^ x[7], x[1], x[2] ^ x[7], x[3] ^ x[7], x[4], x[5], x[6]};
}

SLUICE_HD Lane xor_lanes(const State& state) {
  return xor_arrays(xor_arrays(xor_arrays(state[0], state[1]), state[2]),
                    xor_arrays(state[3], state[4]));
}

SLUICE_HD void inject(State& state, Lane block) {
  const Lane sum = multiply_by_x(xor_lanes(state));
  State mixed;
  static_for<0, lane_count>([&]<std::size_t J>() { state[J] = xor_arrays(state[J], sum); });
  static_for<0, lane_count>([&]<std::size_t J>() {
    mixed[J] = xor_arrays(multiply_by_x(state[J]), state[(J + 1) % lane_count]);
  });
  static_for<0, lane_count>([&]<std::size_t J>() {
    state[J] = xor_arrays(xor_arrays(multiply_by_x(mixed[J]), mixed[(J + 4) % lane_count]), block);
    block = multiply_by_x(block);
    static_for<4, 8>([&]<std::size_t I>() { state[J][I] = rotl<J>(state[J][I]); });
  });
}

template <class Math>
SLUICE_HD void step(Lane& x, u32 first_constant, u32 second_constant, const Math& math) {
  x = evaluate_circuit<substitution>(x);
  static_for<0, 4>([&]<std::size_t I>() {
    u32& u = x[I];
    u32& v = x[I + 4];
    u = rotl<2>(u, math) ^ v;
    v = rotl<14>(v, math) ^ u ^ (I == 0 ? second_constant : 0);
    u = rotl<10>(u, math) ^ v ^ (I == 0 ? first_constant : 0);
    v = rotl<1>(v, math);
  });
}

template <class Math>
SLUICE_HD void round(State& state, const Lane& block, const Math& math) {
  inject(state, block);
  rolled_for<step_count>([&](u32 step_index) {
    const auto& step_constants = get_runtime_table<constants>()[step_index];
    static_for<0, lane_count>([&]<std::size_t J>() {
      step(state[J], step_constants[2 * J], step_constants[(2 * J) + 1], math);
    });
  });
}

}  // namespace luffa

struct Luffa {
  static constexpr std::size_t head_words = 16;

  static SLUICE_HD luffa::State initial() {
    return {{{0x6d251e69, 0x44b051e0, 0x4eaa6fb4, 0xdbf78465, 0x6e292011, 0x90152df4, 0xee058139,
              0xdef610bb},
             {0xc3b44b95, 0xd9d2f256, 0x70eee9a0, 0xde099fa3, 0x5d9b0557, 0x8fc944b3, 0xcf1ccf0e,
              0x746cd581},
             {0xf7efc89d, 0x5dba5781, 0x04016ce5, 0xad659c05, 0x0306194f, 0x666d1836, 0x24aa230a,
              0x8b264ae7},
             {0x858075d5, 0x36d79cce, 0xe571f7d7, 0x204b1f67, 0x35870c6a, 0x57e9e923, 0x14bcb808,
              0x7cde72ce},
             {0x6c68e9be, 0x5ec41e22, 0xc825b7c7, 0xaffb4363, 0xf5df3999, 0x0fc688f1, 0xb07224cc,
              0x03e86cea}}};
  }

  template <std::size_t Size, class Math>
  static SLUICE_HD luffa::State absorb(luffa::State state, const Words<Size>& blocks,
                                       const Math& math) {
    for_each_block<8>(byteswap_words(blocks),
                      [&](const auto& block, u32) { luffa::round(state, block, math); });
    return state;
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<16> finish(luffa::State state, const Words<Size>& rest, const Math& math) {
    state = absorb(state, pad_message<8, 8>(rest), math);
    const luffa::Lane first_half = luffa::xor_lanes(state);
    luffa::round(state, {}, math);
    return byteswap_words(concatenate_arrays(first_half, luffa::xor_lanes(state)));
  }
};

}  // namespace sluice
