// SHA-512 and SHA-512/256 (FIPS 180-4).
#pragma once

#include "algos/primitives/hashing.hpp"
#include "algos/primitives/sha256.hpp"

namespace sluice {

namespace sha512 {

using State = std::array<u64, 8>;

/// The first 64 fractional bits of the `degree`-th root of `number`. With x the root to 32 bits,
/// the next 32 are the fixed point d of the binomial series (x + d)^degree = number, to order 2.
consteval u64 compute_root_fraction(u32 number, int degree) {
  using sha256::raise_to_power;
  constexpr int guard_bits = 20;
  const u64 x = sha256::compute_fixed_point_root(number, degree);
  const u128 residual = (u128{number} << (32 * degree)) - raise_to_power(x, degree);
  const u128 linear = degree * raise_to_power(x, degree - 1);
  const u128 quadratic = degree * (degree - 1) / 2 * raise_to_power(x, degree - 2);
  u128 d = 0;
  for (int iteration = 0; iteration < 2; ++iteration) {
    d = (residual << (32 + guard_bits)) /
        ((linear << guard_bits) + ((quadratic * d) >> (32 - guard_bits)));
  }
  return (x << 32) | static_cast<u32>(d);
}

template <std::size_t Count>
consteval std::array<u64, Count> compute_prime_root_fractions(int degree) {
  std::array<u64, Count> fractions{};
  for (std::size_t i = 0; i < Count; ++i)
    fractions[i] = compute_root_fraction(sha256::primes<Count>[i], degree);
  return fractions;
}

inline constexpr State initial_state = compute_prime_root_fractions<8>(2);
inline constexpr auto round_constants = compute_prime_root_fractions<80>(3);

SLUICE_HD u64 small_sigma0(u64 x) { return rotr<1>(x) ^ rotr<8>(x) ^ (x >> 7); }

template <class Math>
SLUICE_HD u64 small_sigma1(u64 x, const Math& math) {
  return math.template rotr64<19>(x) ^ math.template rotr64<61>(x) ^ (x >> 6);
}

template <class Math>
SLUICE_HD u64 big_sigma0(u64 x, const Math& math) {
  return math.template rotr64<28>(x) ^ rotr<34>(x) ^ rotr<39>(x);
}

/// One rotation is factored out, because short left rotations can leave a GPU's integer pipe.
template <class Math>
SLUICE_HD u64 big_sigma1(u64 x, const Math& math) {
  return rotr<18>(rotl<18 - 14>(x, math) ^ x ^ math.template rotr64<41 - 18>(x));
}

/// With IsTruncated the last 16 rounds are unrolled, so that the compiler eliminates the operations
/// that only unused words of the result depend on.
template <bool IsTruncated = false, class Math>
SLUICE_HD State compress(State chain, std::array<u64, 16> window, const Math& math) {
  State state = chain;
  const auto round = [&](u64 addend) {
    const auto [a, b, c, d, e, f, g, h] = state;
    const u64 t1 = h + addend + choose(e, f, g) + big_sigma1(e, math);
    state = {t1 + big_sigma0(a, math) + majority(a, b, c), a, b, c, d + t1, e, f, g};
  };
  static_for<0, 16>([&]<std::size_t I>() {
    constexpr u64 constant = round_constants[I];
    round(constant + window[I]);
  });
  const auto expand_word = [&]<std::size_t I>() {
    return window[I] += window[(I + 9) % 16] + small_sigma0(window[(I + 1) % 16]) +
                        small_sigma1(window[(I + 14) % 16], math);
  };
  rolled_for<IsTruncated ? 3 : 4>([&](u32 pass) {
    static_for<0, 16>([&]<std::size_t I>() {
      round(expand_word.template operator()<I>() +
            get_runtime_table<round_constants>()[(16 * pass) + 16 + I]);
    });
  });
  if constexpr (IsTruncated) {
    static_for<0, 16>([&]<std::size_t I>() {
      constexpr u64 constant = round_constants[64 + I];
      round(expand_word.template operator()<I>() + constant);
    });
  }
  static_for<0, 8>([&]<std::size_t I>() { chain[I] += state[I]; });
  return chain;
}

}  // namespace sha512

template <std::size_t Bits>
struct Sha512 {
  static constexpr bool has_costly_init = Bits != 512;

  static SLUICE_HD sha512::State initial() {
    constexpr sha512::State sha512_state = sha512::initial_state;
    if constexpr (Bits == 512) return sha512_state;
    sha512::State state = sha512_state;
    for (u64& lane : state) lane ^= 0xa5a5a5a5a5a5a5a5;
    std::array<u64, 16> name{0x5348412d3531322f, 0x3235368000000000};  // "SHA-512/256", padded.
    name.back() = 88;
    return sha512::compress(state, name, PortableMath{});
  }

  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD auto finish(sha512::State state, const Words<Size>& rest, const Math& math) {
    for_each_block_unrolled<32>(
        pad_with_length<32, 4, Absorbed>(rest), [&](const auto& block, u32) {
          state = sha512::compress<Bits != 512>(state, to_integers<u64, big>(block), math);
        });
    return slice<Bits / 32>(as_words<big>(state));
  }
};

}  // namespace sluice
