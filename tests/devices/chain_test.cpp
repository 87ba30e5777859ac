// Chunking, lookup gaps and kernel selection in the chain searchers.
#include "host/mining/self_test.hpp"
#include "tests/devices/search_checks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/reference.hpp"

namespace sluice::test {

TEST_CASE("scrypt is correct with any lookup gap and across chunks", "[small]") {
  const Algorithm& algorithm = get_algorithm_by_name("scrypt:4");
  const auto searcher = list_test_devices().front().factory(
      algorithm, {.batch_hashes = 100, .lookup_gap = GENERATE(0U, 2U, 3U, 50U)});
  const Work work{
      get_known_input(algorithm), {nonce_space - 333, 333}, {}, Target::from_hashes_per_share(2)};
  check_nonempty_result(searcher->search(work), algorithm, work);
  check_known_answer_search(*searcher, algorithm, 333);
}

TEST_CASE("the stages that have two kernels are correct with both") {
  const Algorithm& algorithm =
      get_algorithm_by_name(GENERATE("x11", "deep", "lyra2v2", "neoscrypt"));
  const Work work = make_easy_work(algorithm, {5, 70}, 1.5);
  for (const Device& device : list_test_devices()) {
    CAPTURE(algorithm.name, device.name);
    const LaunchOptions options{
        .batch_hashes = 70, .lookup_gap = 1, .tuning = device.launch.tuning};
    const auto searcher = device.factory(algorithm, options);
    check_nonempty_result(searcher->search(work), algorithm, work);
    check_known_answer_search(*searcher, algorithm, 70);
  }
}

TEST_CASE("a thread of a lookup stage computes several hashes, with and without overlap") {
  const Algorithm& algorithm = get_algorithm_by_name(GENERATE("tribus", "jha"));
  const auto searcher = list_test_devices().front().factory(
      algorithm, {.tuning = {{"stage_overlap", GENERATE(0U, 1U)}}});
  const Work work = make_easy_work(algorithm, {5, searcher->depth() > 1 ? 100'001U : 300U}, 20);
  check_nonempty_result(searcher->search(work), algorithm, work);
}

TEST_CASE("neoscrypt is correct with a lookup gap") {
  const Algorithm& algorithm = get_algorithm_by_name("neoscrypt");
  const auto searcher =
      list_test_devices().front().factory(algorithm, {.batch_hashes = 70, .lookup_gap = 3});
  const Work work = make_easy_work(algorithm, {5, 70}, 1.5);
  check_nonempty_result(searcher->search(work), algorithm, work);
  check_known_answer_search(*searcher, algorithm, 70);
}

TEST_CASE("a branching chain finds all solutions when they overflow the candidate buffer") {
  const Algorithm& algorithm = get_algorithm_by_name("jha");
  const auto searcher = list_test_devices().front().factory(algorithm, {.batch_hashes = 7001});
  const Work work = make_easy_work(algorithm, {5, searcher->depth() > 1 ? 30'000U : 300U}, 1.5);
  check_nonempty_result(searcher->search(work), algorithm, work);
  check_known_answer_search(*searcher, algorithm, work.nonces.count);
}

TEST_CASE("chains that keep several digests or parts of one are correct across chunks") {
  const Algorithm& algorithm = get_algorithm_by_name(GENERATE("x21s", "x22i", "x25x", "phi2"));
  const auto searcher = list_test_devices().front().factory(algorithm, {.batch_hashes = 37});
  const Work work = make_easy_work(algorithm, {5, 100}, 1.5);
  check_nonempty_result(searcher->search(work), algorithm, work);
  check_known_answers_in_flight(*searcher, algorithm);
}

TEST_CASE("every size of scrypt passes its self-test") {
  for (int size_index = 0; size_index < 15; ++size_index) {
    const Algorithm& variant = get_algorithm_by_name("scrypt:" + std::to_string(size_index));
    CAPTURE(variant.name);
    CHECK(get_chain_params(variant).scratchpad.entries == 2U << size_index);
    CHECK_NOTHROW(run_device_self_test(
        *list_test_devices().front().factory(variant, {.batch_hashes = 2}), variant));
  }
}

}  // namespace sluice::test
