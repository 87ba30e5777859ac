// SHA-256's constants, round and compression function (FIPS 180-4).
#pragma once

#include <array>

#include "algos/math.hpp"

namespace sluice::sha256 {

template <class Word>
using BasicState = std::array<Word, 8>;
using State = BasicState<u32>;
using Block = std::array<u32, 16>;

inline constexpr std::size_t block_bytes = 64;
inline constexpr std::size_t round_count = 64;

template <std::size_t Count>
inline constexpr std::array<u32, Count> primes = [] {
  std::array<u32, Count> list{};
  for (u32 number = 2, prime_count = 0; prime_count < Count; ++number) {
    u32 factor = 2;
    while (number % factor != 0) ++factor;
    if (factor == number) list[prime_count++] = number;
  }
  return list;
}();

consteval u128 raise_to_power(u128 base, int exponent) {
  return exponent == 0 ? 1 : base * raise_to_power(base, exponent - 1);
}

/// The `degree`-th root of `number`, rounded down to 32 fractional bits. The root is below 32.
consteval u64 compute_fixed_point_root(u32 number, int degree) {
  u64 root = 0;
  for (u64 bit = u64{1} << 36; bit != 0; bit >>= 1) {
    if (raise_to_power(root | bit, degree) <= u128{number} << (32 * degree)) root |= bit;
  }
  return root;
}

/// The first 32 fractional bits of the `degree`-th root of each of the first Count primes.
template <std::size_t Count>
consteval std::array<u32, Count> compute_prime_root_fractions(int degree) {
  std::array<u32, Count> fractions = primes<Count>;
  for (u32& number : fractions) number = static_cast<u32>(compute_fixed_point_root(number, degree));
  return fractions;
}

inline constexpr State initial_state = compute_prime_root_fractions<8>(2);
inline constexpr auto round_constants = compute_prime_root_fractions<round_count>(3);

template <std::size_t Round>
inline constexpr u32 round_constant = round_constants[Round];

template <class Word, class Math = PortableMath>
SLUICE_HD constexpr Word small_sigma0(Word x, const Math& math = {}) {
  return math.template rotr<7>(x) ^ math.template rotr<18>(x) ^ math.template shr<3>(x);
}

template <class Word, class Math = PortableMath>
SLUICE_HD constexpr Word small_sigma1(Word x, const Math& math = {}) {
  return math.template rotr<17>(x) ^ math.template rotr<19>(x) ^ math.template shr<10>(x);
}

// The big sigmas have one rotation factored out: a GPU does that one and the addition after it in
// a single instruction.
template <class Word, class Math>
SLUICE_HD constexpr Word big_sigma0(Word x, const Math& math) {
  return rotr32<2>(x ^ math.template rotr<13 - 2>(x) ^ math.template rotr<22 - 2>(x));
}

template <class Word, class Math>
SLUICE_HD constexpr Word big_sigma1(Word x, const Math& math) {
  return rotr32<11>(x ^ math.template rotr<25 - 11>(x) ^ math.template rotr<32 + 6 - 11>(x));
}

/// One round. `addend` is the round constant plus the schedule word. AddendVaries and DAndHVary
/// specify whether `addend`, and the state words d and h, depend on the nonce.
template <bool AddendVaries = true, bool DAndHVary = true, class Word, class Math = PortableMath>
SLUICE_HD constexpr void round(BasicState<Word>& state, Word addend, const Math& math = {}) {
  const auto [a, b, c, d, e, f, g, h] = state;
  const Word h_plus_addend = select_math<(AddendVaries && DAndHVary)>(math).add(h, addend);
  const Word t1 =
      select_math<(AddendVaries || DAndHVary)>(math).add(h_plus_addend, choose(e, f, g)) +
      big_sigma1(e, math);
  const Word new_a = math.add(t1, majority(a, b, c)) + big_sigma0(a, math);
  const Word new_e = select_math<DAndHVary>(math).add(d, t1);
  state = {new_a, a, b, c, new_e, e, f, g};
}

/// The index of the earlier word from which term Term (0 to 3) of schedule word `i` is computed.
template <std::size_t Term>
constexpr std::size_t schedule_source(std::size_t i) {
  return i - std::array<std::size_t, 4>{16, 7, 15, 2}[Term];
}

template <std::size_t Term, class Word, class Math = PortableMath>
SLUICE_HD constexpr Word schedule_term(Word source, const Math& math = {}) {
  if constexpr (Term == 2) return small_sigma0(source, math);
  if constexpr (Term == 3) return small_sigma1(source, math);
  return source;
}

/// The general compression function, for any block.
template <class Math = PortableMath>
SLUICE_HD constexpr State compress(const State& chain, Block window, const Math& math = {}) {
  constexpr auto constants = round_constants;
  State state = chain;
  SLUICE_UNROLL_ON_GPU
  for (std::size_t i = 0; i < round_count; ++i) {
    if (i >= window.size()) {
      static_for<1, 4>([&]<std::size_t Term>() {
        window[i % 16] += schedule_term<Term>(window[schedule_source<Term>(i) % 16]);
      });
    }
    round(state, constants[i] + window[i % 16], math);
  }
  for (std::size_t i = 0; i < state.size(); ++i) state[i] += chain[i];
  return state;
}

}  // namespace sluice::sha256
