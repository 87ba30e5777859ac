// The main loop of every variant except cn/gpu: dependent random reads and writes of the
// scratchpad. Arithmetic that does not depend on a block is scheduled between the block's load and
// its use, where it overlaps a GPU's memory latency.
#pragma once

#include <cmath>

#include "algos/cryptonight/float_math.hpp"
#include "algos/cryptonight/sponge.hpp"

namespace sluice::cryptonight {

/// The registers of cn/r's program. It writes only the first `program_target_count`.
inline constexpr u32 program_register_count = 9;
inline constexpr u32 program_target_count = 4;
using ProgramRegisters = std::array<u32, program_register_count>;

/// The loop-carried state.
struct LoopState {
  Block a;
  Block b;
  Block previous_b;
  u32 address;
  u32 root;
  u64 division;
  u64 tweak;
  std::array<u32, program_target_count> registers;
  std::array<float, 4> floats;

  static SLUICE_HD LoopState start(const Sponge& sponge) {
    const Block a = sponge.block(0) ^ sponge.block(2);
    return {.a = a,
            .b = sponge.block(1) ^ sponge.block(3),
            .previous_b = sponge.block(4) ^ sponge.block(5),
            .address = a.words[0],
            .root = static_cast<u32>(sponge.lanes[13]),
            .division = sponge.lanes[12],
            .tweak = sponge.tweak,
            .registers = sponge.block(6).words,
            .floats = {}};
  }
};

SLUICE_HD constexpr Block add_halves(const Block& left, const Block& right) {
  return Block::from_halves(left.low() + right.low(), left.high() + right.high());
}

/// floor(sqrt(2^66 + 4z)) - 2^33. The double-precision root is within 1, and the remainder
/// determines the correction.
SLUICE_HD u32 compute_integer_root(u64 z) {
  const auto root = static_cast<u64>(2 * std::sqrt(0x1p64 + static_cast<double>(z)));
  const auto remainder = static_cast<i64>((4 * z) - (root * root));
  if (remainder < 0) return static_cast<u32>(root - 1);
  return static_cast<u32>(static_cast<u64>(remainder) > 2 * root ? root + 1 : root);
}

/// A Scratchpad reads a line in two steps: `fetch` issues the load and `gather` waits for it.
/// `scatter` writes a line. Base::random calls `Program::run(ProgramRegisters&)`.
template <Base Kind, class Aes, class Scratchpad, class Program>
class MainLoop {
 public:
  static constexpr bool shuffles = shuffles_cache_lines(Kind);

  SLUICE_HD MainLoop(const Variant& variant, const Program& program, const Aes& aes,
                     const Scratchpad& scratchpad)
      : extras_(variant.extras),
        mask_(variant.addressed_bytes - sizeof(Block)),
        program_(program),
        aes_(aes),
        scratchpad_(scratchpad) {}

  SLUICE_HD void iterate(LoopState& state) {
    Block c = aes_step(state);
    multiply_step(state, c);
    state.previous_b = state.b;
    state.b = c;
    state.address = state.a.words[0];
    if (!shuffles && extras_.heavy) state.address = division_step(state.address & mask_);
  }

 private:
  /// One block, plus the other three of its 64-byte line if the base shuffles. Element i is at the
  /// block's offset XOR 16i.
  using Line = std::array<Block, shuffles ? 4 : 1>;

  SLUICE_HD Block aes_step(LoopState& state) {
    const u32 offset = state.address & mask_;
    const auto fetched = scratchpad_.template fetch<Line>(offset);
    Line line = scratchpad_.template gather<Line>(offset, fetched);
    if (Kind == Base::v0 && extras_.ccx) apply_ccx_tweak(line[0], state.floats);
    Block c = Kind == Base::v1 && extras_.tube ? tube_round(line[0], state.a)
                                               : aes_.round(line[0], state.a);
    if constexpr (shuffles) shuffle(line, state, c);
    line[0] = state.b ^ c;
    if constexpr (Kind == Base::v1)
      line[0].words[2] ^= compute_byte_tweak(line[0].words[2] >> 24) << 24;
    scratchpad_.scatter(offset, line);
    return c;
  }

  SLUICE_HD void multiply_step(LoopState& state, Block& c) {
    const u32 offset = c.words[0] & mask_;
    const auto fetched = scratchpad_.template fetch<Line>(offset);
    Block next_a = state.a;
    u64 xor_mask = 0;  // NOLINT(misc-const-correctness): only for some bases
    if constexpr (Kind == Base::v2) xor_mask = divide_and_take_root(state, c);
    if constexpr (Kind == Base::random) xor_mask = run_program(state, next_a);

    Line line = scratchpad_.template gather<Line>(offset, fetched);
    const Block d = line[0] ^ Block::from_halves(xor_mask, 0);
    const u128 product128 = u128{c.low()} * d.low();
    Block product =
        Block::from_halves(static_cast<u64>(product128 >> 64), static_cast<u64>(product128));
    if constexpr (Kind == Base::v2) {
      line[1] = line[1] ^ product;
      product = product ^ line[2];
    }
    if constexpr (shuffles) shuffle(line, state, c);

    next_a = add_halves(next_a, product);
    const u64 tweak = Kind == Base::v1 ? state.tweak ^ (extras_.rto ? next_a.low() : 0) : 0;
    line[0] = next_a ^ Block::from_halves(0, tweak);
    scratchpad_.scatter(offset, line);
    state.a = next_a ^ d;
  }

  SLUICE_HD void shuffle(Line& line, const LoopState& state, Block& c) const {
    if constexpr (Kind == Base::random) c = c ^ line[1] ^ line[2] ^ line[3];
    if (Kind == Base::v2 && extras_.rev) std::swap(line[1], line[3]);
    line = {line[0], add_halves(line[3], state.previous_b), add_halves(line[1], state.b),
            add_halves(line[2], state.a)};
  }

  SLUICE_HD u32 compute_byte_tweak(u32 byte) const {
    constexpr u32 table = 0x13110301;  // One hex digit per index, lowest first.
    const u32 index = ((byte >> (extras_.xtl ? 4 : 3)) & 6) | (byte & 1);
    return ((table >> (4 * index)) & 0xf) << 4;
  }

  /// Returns the XOR mask for this iteration's block, from the previous iteration's results.
  static SLUICE_HD u64 divide_and_take_root(LoopState& state, const Block& c) {
    const u64 xor_mask = state.division ^ (u64{state.root} << 32);
    const u32 divisor = (c.words[0] + 2 * state.root) | 0x80000001;
    const auto quotient = static_cast<u32>(c.high() / divisor);
    const u32 remainder = c.words[2] - (quotient * divisor);
    state.division = quotient | (u64{remainder} << 32);
    state.root = compute_integer_root(c.low() + state.division);
    return xor_mask;
  }

  /// Returns the XOR mask for this iteration's block, from the previous iteration's results.
  SLUICE_HD u64 run_program(LoopState& state, Block& next_a) const {
    auto& r = state.registers;
    const u64 xor_mask = (r[0] + r[1]) | (u64{r[2] + r[3]} << 32);
    ProgramRegisters values =
        concatenate_arrays(r, std::array{state.a.words[0], state.a.words[2], state.b.words[0],
                                         state.previous_b.words[0], state.previous_b.words[2]});
    program_.run(values);
    r = slice<program_target_count>(values);
    next_a = next_a ^ Block{{r[2], r[3], r[0], r[1]}};
    return xor_mask;
  }

  /// Returns the next address.
  SLUICE_HD u32 division_step(u32 offset) const {
    const Block block = scratchpad_.load(offset);
    const auto divisor = static_cast<i32>(block.words[2] | 5);
    // Dividing INT64_MIN by -1 would trap.
    const u64 quotient =
        divisor == -1 ? -block.low() : static_cast<u64>(static_cast<i64>(block.low()) / divisor);
    scratchpad_.store(offset, block ^ Block::from_halves(quotient, 0));
    return (extras_.xhv ? ~block.words[2] : block.words[2]) ^ static_cast<u32>(quotient);
  }

  SLUICE_HD Block tube_round(const Block& block, const Block& key) const {
    Block input = Block::from_halves(~block.low(), ~block.high());
    Block result{};
    static_for<0, 4>([&]<std::size_t I>() {
      result.words[I] = aes_.round(input, key).words[I];
      input.words[I] ^= result.words[I];
    });
    return result;
  }

  static SLUICE_HD void apply_ccx_tweak(Block& block, std::array<float, 4>& floats) {
    static_for<0, 4>([&]<std::size_t I>() {
      const float sum = ScalarFloats::from_signed(block.words[I]) + floats[I];
      block.words[I] ^= scale_to_word<ScalarFloats>(normalize_exponent<ScalarFloats>(floats[I]));
      floats[I] += normalize_exponent<ScalarFloats>(sum * (sum * sum));
    });
  }

  Extras extras_;
  u32 mask_;
  const Program& program_;
  Aes aes_;
  Scratchpad scratchpad_;
};

/// Calls `visitor.operator()<Kind>()` for a base that has this main loop.
template <class Visitor>
void visit_base(Base base, const Visitor& visitor) {
  static_for<0, static_cast<std::size_t>(Base::floats)>([&]<std::size_t I>() {
    if (base == static_cast<Base>(I)) visitor.template operator()<static_cast<Base>(I)>();
  });
}

}  // namespace sluice::cryptonight
