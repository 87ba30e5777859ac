#include "algos/target.hpp"

#include <openssl/bn.h>

#include <cmath>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {
namespace {

/// floor(0xffff * 2^(208 + shift) / divisor), by OpenSSL.
Target compute_exact_quotient(int shift, u64 divisor) {
  const std::unique_ptr<BIGNUM, void (*)(BIGNUM*)> number{BN_new(), BN_free};
  BN_set_word(number.get(), 0xffff);
  BN_lshift(number.get(), number.get(), 208 + shift);
  BN_div_word(number.get(), divisor);
  std::array<u8, Digest::size> bytes{};
  if (BN_bn2lebinpad(number.get(), bytes.data(), bytes.size()) < 0) return Target::easiest();
  return {Digest::from_bytes(bytes)};
}

}  // namespace

TEST_CASE("any positive difficulty has an exact target") {
  std::mt19937_64 random{2027};
  for (int i = 0; i < 5000; ++i) {
    const u64 divisor = (random() >> (11 + (random() % 53))) + 1;
    const int shift = static_cast<int>(random() % 300) - 200;
    const double difficulty = std::ldexp(static_cast<double>(divisor), -shift);
    CAPTURE(difficulty);
    REQUIRE(Target::from_difficulty(difficulty) == compute_exact_quotient(shift, divisor));
  }
}

TEST_CASE("extreme difficulties give the extreme targets") {
  CHECK(Target::from_difficulty(1e-300) == Target::easiest());
  CHECK(Target::from_difficulty(0) == Target::easiest());
  CHECK(Target::from_difficulty(1e300) == Target{});
  CHECK(Target::from_difficulty(INFINITY) == Target{});
}

TEST_CASE("compact targets expand as Bitcoin's do") {
  CHECK(Target::from_compact(0x1d00ffff) == Target::from_difficulty(1));
  CHECK(Target::from_compact(0x1b0404cb).limit ==
        number("00000000000404cb000000000000000000000000000000000000000000000000"));
  CHECK(Target::from_compact(0x02123456).limit == number("1234"));
  CHECK(Target::from_compact(0xff7fffff) == Target::easiest());
  CHECK_THAT(Target::from_compact(0x1b0404cb).difficulty(), WithinRel(16307.420938523983, 1e-12));
}

TEST_CASE("hashes per share and targets convert both ways") {
  CHECK(Target::easiest().hashes_per_share() == 1);
  CHECK_THAT(Target::from_difficulty(1).hashes_per_share(), WithinRel(4295032833.0, 1e-12));
  CHECK_THAT(Target::from_hashes_per_share(1000).hashes_per_share(), WithinRel(1000, 1e-12));
}

}  // namespace sluice::test
