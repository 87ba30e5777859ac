// CPU implementations of the types that CryptoNight's phases are parameterized on.
#pragma once

#include <cstring>

#include "algos/cryptonight/explode_implode.hpp"

namespace sluice::cryptonight {

struct CpuScratchpad {
  u8* bytes;

  template <class Value = Block>
  Value load(u32 offset) const {
    Value value;
    std::memcpy(&value, bytes + offset, sizeof value);
    return value;
  }

  template <class Value>
  void store(u32 offset, const Value& value) const {
    std::memcpy(bytes + offset, &value, sizeof value);
  }

  template <class Line>
  Line fetch(u32 offset) const {
    Line line;
    static_for<0, Line{}.size()>(
        [&]<std::size_t I>() { line[I] = load(offset ^ (I * sizeof(Block))); });
    return line;
  }

  template <class Line>
  static Line gather(u32 /*offset*/, const Line& fetched) {
    return fetched;
  }

  template <class Line>
  void scatter(u32 offset, const Line& line) const {
    static_for<0, Line{}.size()>(
        [&]<std::size_t I>() { store(offset ^ (I * sizeof(Block)), line[I]); });
  }
};

/// Requires `CpuFeatures::aes`.
struct AesNi {
  static Block round(const Block& block, const Block& key) {
    using Vector = u32 __attribute__((vector_size(16)));
    auto state = std::bit_cast<Vector>(block);
    asm("aesenc %1, %0" : "+x"(state) : "x"(std::bit_cast<Vector>(key)));
    return std::bit_cast<Block>(state);
  }
};

struct SingleThreadGroup {
  static constexpr u32 blocks = text_blocks;

  static u32 first() { return 0; }
  static Block shuffle_from_next(const Block& block) { return block; }
};

/// cn/gpu's sixteen words in one vector, which the compiler splits into native vectors.
struct VectorGrid {
  using Float = float __attribute__((vector_size(64)));
  using Word = u32 __attribute__((vector_size(64)));
  using Signed = i32 __attribute__((vector_size(64)));

  static Float from_signed(Word word) {
    return __builtin_convertvector(std::bit_cast<Signed>(word), Float);
  }

  static Word truncate(Float value) {
    return std::bit_cast<Word>(__builtin_convertvector(value, Signed));
  }

  template <u32 Keep, u32 Set>
  static Float mask_and_set_bits(Float value) {
    return std::bit_cast<Float>((std::bit_cast<Word>(value) & Keep) | Set);
  }

  static Word load(const CpuScratchpad& scratchpad, u32 offset) {
    return scratchpad.load<Word>(offset);
  }

  static void store(const CpuScratchpad& scratchpad, u32 offset, Word word) {
    scratchpad.store(offset, word);
  }

  static Word select_by_row(u32 a, u32 b, u32 c, u32 d) {
    return Word{a, a, a, a, b, b, b, b, c, c, c, c, d, d, d, d};
  }

  template <int Row0, int Row1, int Row2, int Row3>
  static Float shuffle_rows(Float value) {
    return permute_elements<[](int i) {
      return (4 * std::array{Row0, Row1, Row2, Row3}[i / 4]) + (i % 4);
    }>(value);
  }

  template <int N, class Vector>
  static Vector shuffle_xor(Vector value) {
    return permute_elements<[](int i) { return i ^ N; }>(value);
  }

  static Word shuffle_from_next_lane(Word word) {
    return permute_elements<[](int i) { return (i / 4 * 4) + ((i + 1) % 4); }>(word);
  }

  static u32 get_uniform_value(Word word) { return word[0]; }
  static Float divide(Float numerator, Float denominator) { return numerator / denominator; }

 private:
  /// Element i of the result is element Source(i) of `value`.
  template <auto Source, class Vector>
  static Vector permute_elements(Vector value) {
    return [&]<int... I>(std::integer_sequence<int, I...>) {
      return __builtin_shufflevector(value, value,
                                     std::integral_constant<int, Source(I)>::value...);
    }(std::make_integer_sequence<int, 16>{});
  }
};

}  // namespace sluice::cryptonight
