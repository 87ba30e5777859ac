#include <ctime>

#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace sluice::test {

TEST_CASE("GPU worker threads sleep while their kernels run") {
  demo::Settings settings = fixed_difficulty_pool();
  settings.hashes_per_share *= 200;
  const demo::Pool pool{settings};
  Rig rig{make_client_settings(pool.endpoint()), Rig::make_default_devices(2)};
  REQUIRE(rig.wait_for_accepted_shares(1));

  // Two busy-waiting threads would use 6 s of CPU time.
  const std::clock_t start_time = std::clock();
  std::this_thread::sleep_for(Seconds{3});
  CHECK(static_cast<double>(std::clock() - start_time) / CLOCKS_PER_SEC < 0.3);
}

}  // namespace sluice::test
