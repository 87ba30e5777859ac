// SIMD-512, version 1.1.
#pragma once

#include <string_view>

#include "algos/primitives/hashing.hpp"

namespace sluice {

namespace simd {

inline constexpr u32 modulus = 257;

/// 41^exponent modulo 257, in [-128, 128].
constexpr int power(std::size_t exponent) {
  u32 value = 1;
  u32 base = 41;
  for (exponent %= 256; exponent != 0; exponent /= 2, base = base * base % modulus) {
    if (exponent % 2 != 0) value = value * base % modulus;
  }
  return static_cast<int>((value + 128) % modulus) - 128;
}

static_assert(power(16) == 2, "the twiddles of a transform of 16 points are shifts");

/// A block's polynomial evaluated at the 256 powers of 41, plus 128. Each word packs two adjacent
/// values.
using Values = Words<128>;

/// Evaluates the final block, which contains only the length.
constexpr Values evaluate_length_block(u32 bit_count) {
  Values values{};
  for (std::size_t i = 0; i < 256; ++i) {
    const int sum = static_cast<int>(bit_count % 256) +
                    (static_cast<int>(bit_count / 256) * power(i)) + power(253 * i) +
                    power(255 * i);
    values[i / 2] |= static_cast<u32>(sum + 128 + (256 * modulus)) % modulus << (i % 2 * 16);
  }
  return values;
}

/// Adds to `sum` each byte of `bytes` times its factor, which is in [-128, 128].
template <int... Factors>
SLUICE_HD int add_products(int sum, u32 bytes) {
  constexpr std::array factors{Factors...};
#if __CUDA_ARCH__ >= 610
  // 128 does not fit a signed byte, so it is split into 127 + 1.
  constexpr auto pack_factors = [=](int max_factor) {
    u32 word = 0;
    for (int i = 0; i < 4; ++i)
      word |= (max_factor == 1 ? factors[i] == 128 : std::min(factors[i], max_factor) & 0xff)
              << (8 * i);
    return word;
  };
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(bytes), "n"(pack_factors(127)));
  if constexpr (pack_factors(1) != 0)
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(bytes), "n"(pack_factors(1)));
#else
  SLUICE_UNROLL_ON_GPU
  for (int i = 0; i < 4; ++i) sum += static_cast<int>((bytes >> (8 * i)) & 0xff) * factors[i];
#endif
  return sum;
}

/// The transform of 16 points with the root 2. Its input is in bit-reversed order.
SLUICE_HD void transform(std::array<int, 16>& x) {
  static_for<0, 32>([&]<std::size_t I>() {
    constexpr std::size_t half = std::size_t{1} << (I / 8);
    constexpr std::size_t k = I % 8 % half;
    constexpr std::size_t lower = (2 * (I % 8)) - k;
    int upper = x[lower + half];
    if constexpr (half == 8 && k != 0)
      upper = (upper & 0xffff) + (upper >> 16);  // Prevents overflow.
    upper *= 1 << (k * 8 / half);
    x[lower + half] = x[lower] - upper;
    x[lower] += upper;
  });
}

/// Value 16o + j is point o of a transform of 16 sums, each over every 16th byte.
template <std::size_t Size>
SLUICE_HD Values evaluate_block(const Words<Size>& message) {
  const Words<32> block = slice<32>(message);
  std::array<Words<4>, 8> columns;
  static_for<0, 8>([&]<std::size_t I>() {
    constexpr std::size_t first = (I / 4 * 16) + (I % 4);
    columns[I] =
        transpose_bytes({block[first], block[first + 4], block[first + 8], block[first + 12]});
  });
  Values values{};
  static_for<0, 16>([&]<std::size_t J>() {
    std::array<int, 16> sums;
    static_for<0, 16>([&]<std::size_t R>() {
      constexpr int bias = 128 + (modulus << 22);  // Added to every point; keeps it positive.
      constexpr int start = (R == 0 ? bias : 0) + (R == 15 ? power(255 * J) : 0);
      int& sum = sums[(R % 2 * 8) + (R / 2 % 2 * 4) + (R / 4 % 2 * 2) + (R / 8)] = start;
      static_for<0, Size <= 16 ? 1 : 2>([&]<std::size_t Half>() {
        constexpr std::size_t offset = R + (64 * Half);
        sum = add_products<power(offset * J), power((offset + 16) * J), power((offset + 32) * J),
                           power((offset + 48) * J)>(sum, columns[(4 * Half) + (R / 4)][R % 4]);
      });
    });
    transform(sums);
    SLUICE_UNROLL_ON_GPU
    for (std::size_t o = 0; o < 16; ++o)
      values[(8 * o) + (J / 2)] += static_cast<u32>(sums[o]) % modulus << (J % 2 * 16);
  });
  return values;
}

/// The words that step T adds: two values times 185 or 233, each modulo 2^16.
template <std::size_t T>
SLUICE_HD Words<8> get_step_words(const Values& values) {
  constexpr std::size_t group =
      std::string_view{"0123456789abcdef"}.find("46027531fbc89dae1274650360173542"[T]);
  constexpr u32 factor = T < 16 ? 185 : 233;
  Words<8> words;
  SLUICE_UNROLL_ON_GPU
  for (std::size_t j = 0; j < 8; ++j) {
    const u32 lower = values[(8 * group) + j];
    const u32 upper = values[((8 * group) + j + 64) % values.size()];
    const u32 pair = T < 16 ? lower : permute_bytes<(T < 24 ? 0x5410 : 0x7632)>(lower, upper);
    // The low half is biased during the computation, so that it does not borrow from the high half.
    words[j] = ((pair * factor) + 0x8000 - (factor * 0x800080)) ^ 0x8000;
  }
  return words;
}

using State = std::array<Words<8>, 4>;

constexpr int get_rotation(std::size_t step, std::size_t offset) {
  constexpr std::array rotations{3, 23, 17, 27, 28, 19, 22, 7, 29, 9, 15, 5, 4, 13, 10, 25};
  return rotations[(4 * std::min<std::size_t>(step / 8, 3)) + ((step + offset) % 4)];
}

template <std::size_t T, class Math>
SLUICE_HD State step(const State& state, const Words<8>& words, const Math& math) {
  constexpr std::size_t swap = std::array{1, 6, 2, 3, 5, 7, 4}[T % 7];
  const auto& [a, b, c, d] = state;
  State next{{{}, {}, b, c}};
  SLUICE_UNROLL_ON_GPU
  for (std::size_t j = 0; j < 8; ++j) next[1][j] = rotl<get_rotation(T, 0)>(a[j]);
  SLUICE_UNROLL_ON_GPU
  for (std::size_t j = 0; j < 8; ++j) {
    const u32 mixed = T % 8 < 4 ? choose(a[j], b[j], c[j]) : majority(a[j], b[j], c[j]);
    next[0][j] = rotl<get_rotation(T, 1)>(math.add(d[j], mixed) + words[j]) + next[1][j ^ swap];
  }
  return next;
}

template <class Math>
SLUICE_HD State compress(const State& chain, const Words<32>& block, const Values& values,
                         const Math& math) {
  State state;
  static_for<0, 4>(
      [&]<std::size_t Row>() { state[Row] = xor_arrays(chain[Row], slice<8, 8 * Row>(block)); });
  static_for<0, 32>(
      [&]<std::size_t T>() { state = step<T>(state, get_step_words<T>(values), math); });
  static_for<0, 4>([&]<std::size_t Row>() { state = step<32 + Row>(state, chain[Row], math); });
  return state;
}

}  // namespace simd

struct Simd {
  static constexpr bool has_costly_init = true;

  static simd::State initial() {
    constexpr Words<16> name{0x444d4953, 0x3231352d, 0x2e317620, 0x31};  // "SIMD-512 v1.1"
    return simd::compress({}, slice<32>(name), simd::evaluate_block(name), PortableMath{});
  }

  /// `message` must fit one block.
  template <std::size_t Absorbed, std::size_t Size, class Math>
  static SLUICE_HD Words<16> finish(simd::State state, const Words<Size>& message,
                                    const Math& math) {
    static_assert(Size <= 32);
    constexpr simd::Values length_values = simd::evaluate_length_block(32 * Size);
    state = simd::compress(state, slice<32>(message), simd::evaluate_block(message), math);
    state = simd::compress(state, {32 * Size}, length_values, math);
    return concatenate_arrays(state[0], state[1]);
  }
};

}  // namespace sluice
