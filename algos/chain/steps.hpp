// The chain family: the first stage hashes the block header, and each later stage hashes the
// previous stage's digest.
#pragma once

#include "algos/block_header.hpp"
#include "algos/work.hpp"

namespace sluice::chain {

enum class Stage : u8 {
  // Input: several 64-byte digests, the oldest first.
  digest_shuffle,
  swifftx,

  // Input: a 64-byte digest.
  lane,
  panama,
  xor_halves,

  // Input: a 64-byte digest or the header.
  blake,
  bmw,
  cube,
  echo,
  fugue,
  gost,
  groestl,
  hamsi,
  haval,
  jh,
  keccak,
  luffa,
  sha256,
  sha512,
  shabal,
  shavite,
  simd,
  skein,
  sm3,
  tiger,
  gost256,
  whirl,
  whirl_t,

  // Input: a 32-byte digest or the header. Lyra2 is never first; those after it always are.
  blake256,
  bmw256,
  cube256,
  fugue256,
  groestl256,
  keccak256,
  skein256,
  lyra2,
  lyra2v2,
  lyra2v3,
  lyra2z,
  extended_cube,
  whirl_x,
  neoscrypt,
  scrypt,
};

inline constexpr std::size_t digest_words = 16;
inline constexpr std::size_t stage_count = static_cast<std::size_t>(Stage::scrypt) + 1;

constexpr bool can_be_first(Stage stage) {
  return stage >= Stage::blake && (stage < Stage::lyra2 || stage > Stage::lyra2z);
}

constexpr bool can_follow(Stage stage) { return stage <= Stage::lyra2z; }

/// The input size of `stage` where it is not first.
constexpr std::size_t get_input_word_count(Stage stage) {
  if (stage == Stage::digest_shuffle) return 24 * digest_words;
  if (stage == Stage::swifftx) return 4 * digest_words;
  return stage < Stage::blake256 ? digest_words : 8;
}

/// Approximate run time of `stage`, relative to a typical stage.
constexpr u64 get_stage_cost(Stage stage) {
  if (stage == Stage::lyra2z || stage == Stage::digest_shuffle) return 32;
  if (stage == Stage::swifftx || stage == Stage::lane) return 4;
  return stage == Stage::lyra2 ? 9 : 1;
}

inline constexpr std::size_t header_words = block_header::words;
using Header = Words<header_words>;

/// The words that follow the header in a chain that has an `extended_first_stage`.
using HeaderExtension = Words<16>;

/// The digest passed between two stages. A shorter digest is zero-padded, but see `in_place`.
using StageDigest = Words<digest_words>;

/// One stage, or a branch between two on `mask` and the first byte of the previous digest.
struct Step {
  Stage stage;
  Stage else_stage = stage;  ///< Runs if none of the bits of `mask` is set.
  u8 mask = 0;
  u8 else_count = 1;  ///< How many times `else_stage` runs. Must be 1 in the last step.
  bool is_in_place = false;
  u8 first_word = 0;

  constexpr Step(Stage single_stage) : stage(single_stage) {}
  constexpr Step(Stage if_set, Stage if_clear, u8 bits, u8 if_clear_count = 1)
      : stage(if_set), else_stage(if_clear), mask(bits), else_count(if_clear_count) {}
};

/// A step whose input starts at `first_word` of the previous digest, a multiple of 4. Its output
/// replaces the words from there, and the others keep their values.
constexpr Step in_place(Stage stage, u8 first_word = 0) {
  Step step{stage};
  step.is_in_place = true;
  step.first_word = first_word;
  return step;
}

using Steps = std::vector<Step>;

/// Scratchpad size per hash for scrypt and NeoScrypt.
struct ScratchpadSize {
  u32 entries = 0;
  u32 entry_bytes = 0;
};

inline Header load_header_words(const Input& input) {
  return load_le_words<header_words>(input.bytes.data());
}

/// Returns zeros if `input` has no extension.
inline HeaderExtension load_header_extension(const Input& input) {
  if (input.bytes.size() != block_header::size + sizeof(HeaderExtension)) return {};
  return load_le_words<HeaderExtension{}.size()>(&input.bytes[block_header::size]);
}

/// Storage for any stage's `Prepared`: the part of its work that does not depend on the nonce.
using StageMidstate = std::array<u64, 88>;

/// Computes the midstate of `stage`. It hashes `header` if `is_first`, else a StageDigest.
StageMidstate prepare_stage(Stage stage, bool is_first, const Header& header);

}  // namespace sluice::chain
