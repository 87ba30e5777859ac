// Primitives on messages that no algorithm's known answers isolate.
#include "algos/cryptonight/finish.hpp"
#include "algos/primitives/streebog.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {
namespace {

template <class Hash>
void check_known_answers(std::string_view name, const Hash& hash) {
  const std::vector<PrimitiveRow> rows = load_primitive_rows(name);
  REQUIRE_FALSE(rows.empty());
  for (const PrimitiveRow& row : rows) {
    CAPTURE(name, row.input.size());
    const auto words = hash(row.input);
    REQUIRE(row.hash.size() == sizeof words);
    CHECK(words == load_le_words<sizeof words / sizeof(u32)>(row.hash.data()));
  }
}

template <class Hash>
Words<8> hash_by_input_size(ByteView input) {
  if (input.size() == 32) return compute_hash<Hash>(load_le_words<8>(input.data()), PortableOps{});
  if (input.size() == 64) return compute_hash<Hash>(load_le_words<16>(input.data()), PortableOps{});
  if (input.size() == 80) return compute_hash<Hash>(load_le_words<20>(input.data()), PortableOps{});
  return compute_hash<Hash>(load_le_words<50>(input.data()), PortableOps{});
}

/// The test vectors give the message and the digest as big-endian integers.
template <std::size_t Bits>
auto hash_streebog_big_endian(ByteView input) {
  return reverse_bytes(streebog::hash_bytes<Bits>(Bytes{input.rbegin(), input.rend()}));
}

}  // namespace

TEST_CASE("CryptoNight's primitives reproduce their known answers") {
  check_known_answers("blake256", hash_by_input_size<Blake256>);
  check_known_answers("groestl256", hash_by_input_size<Groestl<256>>);
  check_known_answers("jh256", hash_by_input_size<Jh<256>>);
  check_known_answers("skein512-256", hash_by_input_size<Skein<256>>);
  check_known_answers("keccak1600", [](ByteView input) {
    return as_words<little>(cryptonight::absorb(cryptonight::Blob{input}).lanes);
  });
}

TEST_CASE("Streebog of any length reproduces its known answers") {
  check_known_answers("streebog256", hash_streebog_big_endian<256>);
  check_known_answers("streebog512", hash_streebog_big_endian<512>);
}

}  // namespace sluice::test
