// Octopus's epochs and polynomial. The GPU's evaluation runs here on one thread for each lane.
#include <barrier>
#include <thread>

#include "algos/dataset/algorithm.hpp"
#include "algos/octopus/evaluation_plan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"

namespace sluice::test {
namespace {

using OctopusGroup = std::array<octopus::Column, octopus::group_size>;

OctopusGroup evaluate_with_transforms(const Words<8>& header_hash, u64 first_nonce) {
  const auto plan = octopus::make_evaluation_plan(octopus::EvaluationPoints{header_hash});
  octopus::GroupMemory memory{};
  std::barrier barrier{octopus::group_size};
  const auto synchronize = [&] { barrier.arrive_and_wait(); };
  OctopusGroup columns{};
  std::vector<std::jthread> threads;
  threads.reserve(octopus::group_size);
  for (u32 lane = 0; lane < octopus::group_size; ++lane) {
    threads.emplace_back([&, lane] {
      columns[lane] = octopus::evaluate_in_group(octopus::GroupLane{lane, memory, synchronize},
                                                 plan, header_hash, first_nonce + lane);
    });
  }
  threads.clear();
  return columns;
}

}  // namespace

// From the formulas of Conflux-Chain/conflux-rust.
TEST_CASE("Octopus's cache and dataset sizes match Conflux's") {
  const auto [height, number, cache_node_count, page_count] =
      GENERATE(table<u64, u32, u32, u32>({{524'287, 0, 262'139, 16'777'213},
                                          {160'200'000, 305, 574'439, 36'765'683},
                                          {165'200'000, 315, 584'699, 37'421'053}}));
  const auto epoch = dataset::get_schedule(get_algorithm_by_name("conflux")).get_epoch(height);
  CHECK(epoch.number == number);
  CHECK(epoch.cache_node_count == cache_node_count);
  CHECK(epoch.dataset_node_count == 4 * page_count);
}

TEST_CASE("Octopus's transforms give the values of Horner's rule", "[threads]") {
  const u64 first_nonce = GENERATE(0ULL, 0ULL - octopus::group_size);
  for (const Row& row : get_all_rows(get_algorithm_by_name("octopus"))) {
    const Words<8> header_hash = load_le_words<8>(row.input.bytes.data());
    const OctopusGroup columns = evaluate_with_transforms(header_hash, first_nonce);
    for (u32 lane = 0; lane < octopus::group_size; ++lane) {
      CAPTURE(header_hash, first_nonce, lane);
      REQUIRE(columns[lane] == octopus::evaluate_polynomial(header_hash, first_nonce + lane));
    }
  }
}

// No known answer has this case. A Python script of the specification found the keys.
TEST_CASE("Octopus skips a constant term that would make the discriminant zero") {
  const octopus::EvaluationPoints points{Words<8>{0, 0, 4, 0, 247720, 0, 0, 0}};
  CHECK(points.b * points.b == octopus::Residue{4} * points.a * octopus::Residue{362768});
  CHECK(points.c.get_value() == 79154);
}

TEST_CASE("a lazy product is congruent to the exact one at the limits of its range") {
  using octopus::prime;
  using octopus::Residue;
  for (const u32 lazy : {0U, 1U, prime, 128 * prime, (1U << 31) - 1}) {
    for (const u32 factor : {0U, 1U, prime / 2, prime - 1}) {
      CAPTURE(lazy, factor);
      const u32 product = octopus::multiply_montgomery(lazy, to_montgomery(Residue{factor}));
      CHECK(octopus::reduce_once<1>(product) == (Residue{lazy} * Residue{factor}).get_value());
    }
  }
}

// Column (`pattern`, `inverse`) has the largest word where `pattern & index` has odd parity, and 0
// elsewhere, or the reverse. These maximize and minimize the sums and differences.
TEST_CASE("Octopus's transform of 32 words is exact at the limits of its range") {
  using octopus::group_size;
  using octopus::Residue;
  constexpr u32 max_word = octopus::prime * 103 / 100;
  const Residue root = octopus::get_root_of_unity(group_size);
  for (u32 pattern = 0; pattern < group_size; ++pattern) {
    for (const int inverse : {0, 1}) {
      octopus::Column column;
      for (u32 i = 0; i < group_size; ++i)
        column[i] = max_word * ((std::popcount(pattern & i) + inverse) % 2);
      const octopus::Column spectrum = octopus::transform_words(column);
      for (u32 frequency = 0; frequency < group_size; ++frequency) {
        Residue expected;
        for (u32 i = 0; i < group_size; ++i)
          expected = expected + (Residue{column[i]} * pow(root, i * frequency));
        CAPTURE(pattern, inverse, frequency);
        REQUIRE(Residue{spectrum[frequency]} == expected);
      }
    }
  }
}

}  // namespace sluice::test
