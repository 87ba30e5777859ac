// Seeded random targets, verified with OpenSSL's BIGNUM.
#include <openssl/bn.h>

#include <cmath>
#include <random>

#include "algos/target.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

using BigNumber = std::unique_ptr<BIGNUM, void (*)(BIGNUM*)>;

/// floor(numerator * 2^shift / divisor).
BigNumber compute_scaled(u64 numerator, int shift, u64 divisor) {
  BigNumber number{BN_new(), BN_free};
  BN_set_word(number.get(), numerator);
  BN_lshift(number.get(), number.get(), std::max(shift, 0));
  BN_rshift(number.get(), number.get(), std::max(-shift, 0));
  BN_div_word(number.get(), divisor);
  return number;
}

BigNumber to_big_number(const Digest& digest) {
  return {BN_lebin2bn(digest.bytes().data(), Digest::size, nullptr), BN_free};
}

bool equals(const Target& target, const BigNumber& expected) {
  if (BN_num_bits(expected.get()) > 256) return target == Target::easiest();
  return BN_cmp(to_big_number(target.limit).get(), expected.get()) == 0;
}

}  // namespace

TEST_CASE("random difficulties and compact targets expand exactly") {
  std::mt19937_64 random{GENERATE(1U, 2U, 3U)};
  for (int round = 0; round < 2000; ++round) {
    const u64 mantissa = (random() >> (11 + (random() % 53))) | 1;
    const int exponent = static_cast<int>(random() % 340) - 100;
    CAPTURE(mantissa, exponent);
    const double difficulty = std::ldexp(static_cast<double>(mantissa), exponent);
    const Target target = Target::from_difficulty(difficulty);
    REQUIRE(equals(target, compute_scaled(0xffff, 208 - exponent, mantissa)));
    if (difficulty > 1e-9 && difficulty < 1e40)
      REQUIRE_THAT(target.difficulty(), WithinRel(difficulty, 1e-12));

    const auto size = static_cast<u32>(random() % 40);
    const auto significand = static_cast<u32>(random() & 0x7fffff);
    REQUIRE(equals(Target::from_compact(size << 24 | significand),
                   compute_scaled(significand, 8 * (static_cast<int>(size) - 3), 1)));
  }
}

TEST_CASE("a random digest meets a target exactly when it is no larger") {
  std::mt19937 random{GENERATE(1U, 2U, 3U)};
  for (int round = 0; round < 5000; ++round) {
    Target target;
    for (u32& word : target.limit.words) word = random();
    // Flips at most two bits, so that every word can decide the comparison.
    Digest digest = target.limit;
    for (u32 flip_count = random() % 3; flip_count != 0; --flip_count)
      digest.words[random() % 8] ^= 1U << (random() % 32);
    const bool is_within_target =
        BN_cmp(to_big_number(digest).get(), to_big_number(target.limit).get()) <= 0;
    REQUIRE(target.is_met_by(digest) == is_within_target);
    REQUIRE(select_harder_target(target, Target{digest}).limit ==
            (is_within_target ? digest : target.limit));
  }
}

}  // namespace sluice::test
