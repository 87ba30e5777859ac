#include "cuda/gpu_info.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/reference.hpp"

namespace sluice::test {
namespace {

/// Launch options whose 2 MiB scratchpads take 90% of the GPU's memory.
LaunchOptions make_memory_filling_options() {
  constexpr u32 threads_per_block = 64;
  const u64 hash_count = (gpu::find_gpus().front().memory_bytes >> 21) * 9 / 10;
  return {.blocks = static_cast<u32>(hash_count / threads_per_block),
          .threads_per_block = threads_per_block};
}

}  // namespace

TEST_CASE("a batch that fills GPU memory has correct digests at both ends") {
  const Device device = list_test_devices().front();
  const Algorithm& algorithm = get_algorithm_by_name(GENERATE("cn/half", "cn/gpu"));
  const auto searcher = device.factory(algorithm, make_memory_filling_options());
  const u64 nonce_count = searcher->batch_hashes();
  WARN("The batch spans " << nonce_count / 512 << " GiB");

  const Work work = make_easy_work(algorithm, {5, nonce_count}, 1);
  const SearchResult result = searcher->search(work);
  REQUIRE(result.solutions.size() == nonce_count);
  for (const Candidate& solution : result.solutions) {
    // Checks the last hash, and the first after each overflow of a 32-bit byte offset.
    const u64 index = solution.nonce - work.nonces.first;
    if (index % 2048 != 0 && index != nonce_count - 1) continue;
    CHECK(solution.digest == algorithm.hash(algorithm.make_candidate_input(work, solution)));
  }
}

TEST_CASE("the batch shrinks when another searcher holds most of the GPU memory") {
  const Device device = list_test_devices().front();
  const Algorithm& algorithm = get_algorithm_by_name("cn/half");
  const auto large_searcher = device.factory(algorithm, make_memory_filling_options());
  CHECK_THROWS_WITH(device.factory(algorithm, make_memory_filling_options()),
                    ContainsSubstring("would fit, such as -l"));

  const auto searcher = device.make_searcher(algorithm);
  CHECK(searcher->batch_hashes() * searcher->depth() < large_searcher->batch_hashes() / 8);
  const Work work = make_easy_work(algorithm, {0, 3}, 1);
  check_result(searcher->search(work), algorithm, work);
}

}  // namespace sluice::test
