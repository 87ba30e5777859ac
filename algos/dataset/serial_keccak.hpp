// Keccak-512 of one node, ordered for the lowest latency on a CPU. A light cache is a chain of
// millions of such hashes, of which no two can run in parallel.
#pragma once

#include <immintrin.h>

#include "algos/dataset/dag_lookup.hpp"

namespace sluice::dataset {

/// The lane that follows a node in its padded block.
inline constexpr u64 padding_lane = Keccak<512>::marker | (u64{Keccak<512>::end_marker} << 32);

/// Keeps the state in general-purpose registers and on the stack.
class ScalarKeccak {
 public:
  static Node hash_node(const Node& node) {
    using NodeLanes = std::array<u64, sizeof(Node) / sizeof(u64)>;
    auto lanes = std::bit_cast<NodeLanes>(node);
    State state{};
    static_for<0, NodeLanes{}.size()>([&]<std::size_t I>() { state[I] = lanes[I]; });
    state[lanes.size()] = padding_lane;
#pragma GCC unroll 1
    for (std::size_t round = 0; round < keccak::round_constants.size(); round += 2) {
      State intermediate;
      run_round(state, intermediate, keccak::round_constants[round]);
      run_round(intermediate, state, keccak::round_constants[round + 1]);
    }
    static_for<0, NodeLanes{}.size()>([&]<std::size_t I>() { lanes[I] = state[I]; });
    return std::bit_cast<Node>(lanes);
  }

 private:
  using State = std::array<u64, 25>;
  using Row = std::array<u64, 5>;

  /// Equivalent to `keccak::round`, but it completes one row of `output` before it starts the next.
  /// With 16 registers that takes 30% fewer instructions.
  static void run_round(const State& input, State& output, u64 constant) {
    Row parity{};
    static_for<0, 25>([&]<std::size_t I>() { parity[I % 5] ^= input[I]; });
    Row theta;
    static_for<0, 5>(
        [&]<std::size_t X>() { theta[X] = parity[(X + 4) % 5] ^ rotl<1>(parity[(X + 1) % 5]); });
    static_for<0, 5>([&]<std::size_t Y>() {
      Row row;
      static_for<0, 5>([&]<std::size_t X>() {
        constexpr std::size_t source = ((X + (3 * Y)) % 5) + (5 * X);
        static_assert(keccak::get_destination(source) == X + (5 * Y));
        row[X] = rotl<keccak::get_rotation(source)>(input[source] ^ theta[source % 5]);
      });
      static_for<0, 5>([&]<std::size_t X>() {
        const u64 lane = row[X] ^ (~row[(X + 1) % 5] & row[(X + 2) % 5]);
        output[X + (5 * Y)] = X + Y == 0 ? lane ^ constant : lane;
      });
    });
  }
};

/// Keeps each row of the state in one 512-bit vector. A round is about 50 AVX-512 instructions.
class VectorKeccak {
 public:
  static Node hash_node(const Node& node) {
    const auto message = std::bit_cast<Vector>(node);
    Vectors rows{message,
                 __builtin_shufflevector(message, Vector{padding_lane}, 5, 6, 7, 8, 9, 9, 9, 9)};
    for (const u64 constant : keccak::round_constants) run_round(rows, constant);
    return std::bit_cast<Node>(__builtin_shufflevector(rows[0], rows[1], 0, 1, 2, 3, 4, 8, 9, 10));
  }

 private:
  /// Elements 5 to 7 are unused.
  using Vector = u64 __attribute__((vector_size(64)));
  using Vectors = std::array<Vector, 5>;

  /// The compiler does not derive this instruction from shifts.
  [[gnu::target("avx512f")]] static void rotate_bits(Vector& lanes, const Vector& distances) {
    lanes = reinterpret_cast<Vector>(_mm512_maskz_rolv_epi64(0xff, reinterpret_cast<__m512i>(lanes),
                                                             reinterpret_cast<__m512i>(distances)));
  }

  /// Element i of the result is element (First + Step * i) mod 5 of `lanes`.
  template <std::size_t First, std::size_t Step>
  static Vector permute_lanes(Vector lanes) {
    return __builtin_shufflevector(lanes, lanes, First % 5, (First + Step) % 5,
                                   (First + (2 * Step)) % 5, (First + (3 * Step)) % 5,
                                   (First + (4 * Step)) % 5, 5, 6, 7);
  }

  static Vectors transpose_columns(const Vectors& columns) {
    const auto interleave = [&]<std::size_t Odd>(std::size_t x) {
      return __builtin_shufflevector(columns[x], columns[x + 1], Odd, Odd + 8, Odd + 2, Odd + 10,
                                     Odd + 4, Odd + 12, Odd + 6, Odd + 14);
    };
    Vectors rows;
    static_for<0, 5>([&]<std::size_t Y>() {
      constexpr std::size_t odd = Y % 2;
      constexpr std::size_t pair = Y - odd;
      // Columns 0 and 1 of every second row, and column 4 of two of those.
      const Vector left = __builtin_shufflevector(interleave.template operator()<odd>(0),
                                                  columns[4], 0, 1, 2, 3, 4, 5, odd + 8, odd + 10);
      rows[Y] = __builtin_shufflevector(left, interleave.template operator()<odd>(2), pair,
                                        pair + 1, pair + 8, pair + 9, 6 + (Y / 2), 5, 6, 7);
    });
    rows[4] = __builtin_shufflevector(rows[4], columns[4], 0, 1, 2, 3, 12, 5, 6, 7);
    return rows;
  }

  static void run_round(Vectors& rows, u64 constant) {
    const Vector parity = rows[0] ^ rows[1] ^ rows[2] ^ rows[3] ^ rows[4];
    const Vector next_parity = permute_lanes<1, 1>(parity);
    const Vector theta = permute_lanes<4, 1>(parity) ^ ((next_parity << 1) | (next_parity >> 63));
    Vectors permuted;  // The step pi turns row i into column i.
    static_for<0, 5>([&]<std::size_t I>() {
      constexpr Vector distances{keccak::get_rotation(5 * I), keccak::get_rotation((5 * I) + 1),
                                 keccak::get_rotation((5 * I) + 2),
                                 keccak::get_rotation((5 * I) + 3),
                                 keccak::get_rotation((5 * I) + 4)};
      Vector row = rows[I] ^ theta;
      rotate_bits(row, distances);
      permuted[I] = permute_lanes<I, 3>(row);
    });
    Vectors columns;
    static_for<0, 5>([&]<std::size_t X>() {
      columns[X] = permuted[X] ^ (~permuted[(X + 1) % 5] & permuted[(X + 2) % 5]);
    });
    columns[0] ^= Vector{constant};
    rows = transpose_columns(columns);
  }
};

}  // namespace sluice::dataset
