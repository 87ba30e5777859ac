#include <random>

#include "algos/cryptonight/main_loop.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {

TEST_CASE("the integer square root is exact on both sides of each step") {
  std::mt19937 random{2};
  for (int i = 0; i < 100'000; ++i) {
    // The smallest z whose root is at least q.
    const u32 q = 1 + (random() % 3'558'067'407U);
    const u128 root = (u128{1} << 33) + q;
    const auto z = static_cast<u64>((root * root - (u128{1} << 66) + 3) / 4);
    if (cryptonight::compute_integer_root(z) != q ||
        cryptonight::compute_integer_root(z - 1) != q - 1)
      FAIL(z);
  }
  CHECK(cryptonight::compute_integer_root(0) == 0);
  CHECK(cryptonight::compute_integer_root(~u64{0}) == 3'558'067'407U);
}

TEST_CASE("ccminer's names select their variants by the block version") {
  const auto [name, version, variant] = GENERATE(table<std::string, int, std::string>({
      {"cryptonight", 200, "cn/0"},
      {"cryptolight", 1, "cn-lite/1"},
      {"monero", 6, "cn/0"},
      {"monero", 7, "cn/1"},
      {"graft", 7, "cn/0"},
      {"graft", 12, "cn/1"},
      {"stellite", 2, "cn/0"},
      {"stellite", 3, "cn/1"},
  }));
  Input input{Bytes(76, 0x5a)};
  input.bytes.front() = static_cast<u8>(version);
  CHECK(get_algorithm_by_name(name).hash(input) == get_algorithm_by_name(variant).hash(input));
}

TEST_CASE("hashing throws for a block version that the algorithm does not support") {
  const auto [name, version] = GENERATE(table<std::string, int>({{"monero", 8}, {"stellite", 5}}));
  const Input input{Bytes(76, static_cast<u8>(version))};
  CHECK_THROWS_WITH(
      get_algorithm_by_name(name).hash(input),
      StartsWith(name + " covers block versions up to " + std::to_string(version - 1)));
}

}  // namespace sluice::test
