// The Octopus searchers. dataset_test.cpp has the known answers of the other epochs.
#include "tests/devices/search_checks.hpp"
#include "tests/support/devices.hpp"

namespace sluice::test {

TEST_CASE("Octopus searches a range that starts and ends inside groups of nonces", "[small]") {
  const Algorithm& algorithm = get_algorithm_by_name("octopus");
  const auto searcher = list_test_devices().front().make_searcher(algorithm);
  for (const NonceRange nonces : {NonceRange{31, 2}, NonceRange{0xa1b2c300ffffffc1, 141},
                                  NonceRange{0ULL - 37, 37}, NonceRange{64, 64}}) {
    Work work = make_easy_work(algorithm, nonces, 1);
    work.launch_count = nonces.count % 3 == 0 ? 3 : 1;
    check_nonempty_result(searcher->search(work), algorithm, work);
  }
  check_known_answers_in_flight(*searcher, algorithm);
}

}  // namespace sluice::test
