#pragma once

#include "algos/digest.hpp"

namespace sluice {

/// The largest digest that counts as a share.
struct Target {
  /// Expected hash count per share at Bitcoin's difficulty 1.
  static constexpr double hashes_per_difficulty = 0x1p48 / 0xffff;

  Digest limit;

  /// floor(0xffff * 2^208 / difficulty), exactly, or the easiest target if that is too large.
  /// The difficulty is positive and in Bitcoin's units.
  static Target from_difficulty(double difficulty);

  /// The target that one hash in `hashes` meets.
  static Target from_hashes_per_share(double hashes);

  /// Expands a block header's `bits` field.
  static Target from_compact(u32 bits);

  static constexpr Target easiest() {
    Target target;
    target.limit.words.fill(~u32{0});
    return target;
  }

  SLUICE_HD constexpr bool is_met_by(const Digest& digest) const { return !(limit < digest); }

  /// Upper bound on a share's most significant word. Search loops test only that word.
  constexpr u32 top_word() const { return limit.words.back(); }

  double hashes_per_share() const;
  double difficulty() const;

  friend bool operator==(const Target&, const Target&) = default;
};

inline Target select_harder_target(const Target& lhs, const Target& rhs) {
  return lhs.limit < rhs.limit ? lhs : rhs;
}

}  // namespace sluice
