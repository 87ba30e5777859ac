// Known answers, tuning values and epoch preparation in the dataset searchers.
#include <deque>

#include "algos/dataset/algorithm.hpp"
#include "host/mining/self_test.hpp"
#include "host/util/strings.hpp"
#include "tests/devices/search_checks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/reference.hpp"

namespace sluice::test {
namespace {

std::unique_ptr<Searcher> make_dataset_searcher(const Algorithm& algorithm,
                                                const TuningValues& tuning = {}) {
  return list_test_devices().front().factory(algorithm, {.tuning = tuning});
}

void check_rows_of_all_epochs(const Algorithm& algorithm) {
  const auto searcher = make_dataset_searcher(algorithm);
  const u32 max_tested_epoch = is_testing_gpu() ? dataset::max_epoch : 4;
  std::vector<Row> rows = get_all_rows(algorithm);
  std::erase_if(rows, [&](const Row& row) {
    return dataset::get_schedule(algorithm).get_epoch_number(row.input.height) > max_tested_epoch;
  });
  std::ranges::sort(rows, {}, [](const Row& row) { return row.input.height; });
  CHECK_FALSE(rows.empty());
  for (const Row& row : rows) {
    CAPTURE(row.input.height);
    CHECK(compute_device_hash(*searcher, algorithm, row.input) == row.digest);
    CHECK(algorithm.verify(row.input, {}).value().auxiliary_hash == row.mix_hash);
  }
}

}  // namespace

TEST_CASE("every known answer with a dataset is reproduced with its mix hash") {
  for (const Algorithm* algorithm : get_registry()) {
    if (!is_in_family<dataset::ScheduledAlgorithm>(*algorithm)) continue;
    DYNAMIC_SECTION(algorithm->name) { check_rows_of_all_epochs(*algorithm); }
  }
}

TEST_CASE("an unaligned range of 64-bit nonces gives the CPU's solutions with any tuning",
          "[small]") {
  const auto [name, tuning] = GENERATE(
      table<std::string, TuningValues>({{"kawpow", {}},
                                        {"kawpow", {{"table_copies", 1}, {"hashes_per_thread", 4}}},
                                        {"meowpow", {}},
                                        {"meowpow", {{"table_copies", 1}}},
                                        {"ethash", {}},
                                        {"ethash", {{"walks_at_once", 2}}},
                                        {"ethash", {{"walks_at_once", 8}}}}));
  const Algorithm& algorithm = get_algorithm_by_name(name);
  const auto searcher = make_dataset_searcher(algorithm, tuning);
  const u64 nonce_count = is_testing_gpu() ? 277 : 5;
  for (const u64 first_nonce : {0xa1b2c300ffffffff - (nonce_count / 2), 0 - nonce_count}) {
    const Work work = make_easy_work(algorithm, {first_nonce, nonce_count}, 2);
    check_nonempty_result(searcher->search(work), algorithm, work);
  }
  check_known_answer_search(*searcher, algorithm, nonce_count);
}

TEST_CASE("a large batch over a dataset counts every hash and finds only valid solutions") {
  const Algorithm& algorithm = get_algorithm_by_name(GENERATE("kawpow", "ethash"));
  const auto searcher = make_dataset_searcher(algorithm);
  const u64 nonce_count = searcher->batch_hashes() + 3;
  const double expected_count = is_testing_gpu() ? 100 : 5;
  Work work = make_easy_work(algorithm, {u64{1} << 60, nonce_count},
                             static_cast<double>(nonce_count) / expected_count);
  work.launch_count = 3;
  const SearchResult result = searcher->search(work);
  CHECK(result.hash_count == nonce_count);
  CHECK(std::abs(static_cast<double>(result.solutions.size()) - expected_count) <
        2 * std::sqrt(expected_count));
  for (const Candidate& solution : result.solutions) {
    CHECK(algorithm.hash(algorithm.make_candidate_input(work, solution)) == solution.digest);
  }
  check_known_answer_search(*searcher, algorithm, 3, work.launch_count);
}

TEST_CASE("batches in flight may have different programs") {
  const Algorithm& algorithm = get_algorithm_by_name("kawpow");
  const auto searcher = make_dataset_searcher(algorithm);
  Work work = make_easy_work(algorithm, {0, 2}, 1);
  searcher->search(work);
  check_known_answers_in_flight(*searcher, algorithm);
  std::deque<Work> in_flight;
  for (const u64 height : {2, 3, 6, 5, 900, 4, 4, 4}) {
    work.input.height = height;
    searcher->begin(in_flight.emplace_back(work), {});
    searcher->prefetch_next_epoch(work.input);
    if (in_flight.size() < searcher->depth()) continue;
    check_nonempty_result(searcher->finish(), algorithm, in_flight.front());
    in_flight.pop_front();
  }
}

TEST_CASE("prepare_epoch reports its progress and can be cancelled and restarted", "[threads]") {
  const Algorithm& algorithm = get_algorithm_by_name("ethash");
  const auto searcher = make_dataset_searcher(algorithm);
  const Input input{get_known_input(algorithm).bytes, 300'000};
  std::string reported_task;
  searcher->prepare_epoch(input, [&](std::string_view task, double fraction) {
    reported_task = task;
    CHECK(fraction < 1);
    return false;
  });
  CHECK_THAT(reported_task, ContainsSubstring("of epoch 10"));
  CHECK_FALSE(searcher->is_ready_for(input));

  searcher->prepare_epoch(input, [](auto...) { return true; });
  CHECK(searcher->is_ready_for({input.bytes, 329'999}));
  CHECK_FALSE(searcher->is_ready_for({input.bytes, 330'000}));
}

}  // namespace sluice::test
