// End-to-end tests against the demo pool, on the devices under test.
#include <ctime>

#include "tests/support/all_algorithms.hpp"
#include "tests/support/rig.hpp"

namespace sluice::test {
namespace {

void check_no_share_is_invalid(Rig& rig, demo::Pool& pool) {
  rig.stop();
  const demo::DemoPoolStats pool_stats = pool.pool_stats();
  CHECK(pool_stats.invalid == 0);
  CHECK(pool_stats.duplicate == 0);
  CHECK(rig.shares().rejected == 0);
  CHECK(rig.snapshot().total(&DeviceStats::bad_results) == 0);
}

void check_share_counts_match(Rig& rig, demo::Pool& pool) {
  check_no_share_is_invalid(rig, pool);
  const Snapshot snapshot = rig.snapshot();
  const ShareCounts& shares = snapshot.shares;
  CHECK(snapshot.total(&DeviceStats::good_results) ==
        shares.accepted + shares.stale + shares.unanswered);
}

}  // namespace

TEST_CASE("the pool accepts the shares of every algorithm") {
  check_all_algorithms(list_test_devices().front(), [](const Device& device,
                                                       const Algorithm& algorithm) {
    demo::Pool pool{fixed_difficulty_pool(algorithm.name, device)};
    PoolSettings settings = make_client_settings(pool.endpoint(), algorithm.name);
    settings.has_explicit_difficulty_factor = true;
    Rig rig{settings, {device}};
    expect(rig.wait_for_accepted_shares(2), "no share was accepted");
    rig.stop();
    expect(pool.pool_stats().invalid + pool.pool_stats().duplicate == 0, "a share was rejected");
  });
}

TEST_CASE("every share that is found is accepted", "[threads]") {
  const bool is_rolling = GENERATE(false, true);
  demo::Pool pool{fixed_difficulty_pool()};
  PoolSettings settings = make_client_settings(pool.endpoint());
  settings.version_rolling = is_rolling;
  Rig rig{settings};
  CHECK(rig.wait_for_accepted_shares(10));
  CHECK(rig.log().has("version rolling with mask 1fffe000") == is_rolling);
  check_share_counts_match(rig, pool);
  CHECK(rig.shares().accepted == pool.pool_stats().accepted);
  CHECK(rig.shares().stale + rig.shares().unanswered == 0);
}

TEST_CASE("workers on one device never repeat each other across new blocks", "[threads]") {
  demo::Settings settings = fixed_difficulty_pool();
  settings.version_mask = GENERATE(0U, 0x6000U);
  demo::Pool pool{settings};
  Rig rig{make_client_settings(pool.endpoint()), Rig::make_default_devices(3)};
  for (int block = 0; block < 4; ++block) {
    CHECK(rig.wait_for_accepted_shares(30));
    pool.add_block();
  }
  check_share_counts_match(rig, pool);
  for (const DeviceStats& device : rig.snapshot().devices) CHECK(device.hashes != 0);
}

TEST_CASE("mining continues through a thousand clean jobs", "[threads]") {
  const char* const algorithm = GENERATE("sha256d", "x11", "cn/upx2");
  demo::Pool pool{fixed_difficulty_pool(algorithm)};
  Rig rig{make_client_settings(pool.endpoint(), algorithm), Rig::make_default_devices(2)};
  REQUIRE(rig.wait_for_accepted_shares(1));
  for (int block = 0; block < 1000; ++block) {
    pool.add_block();
    // The stop requests arrive in every phase of a batch.
    std::this_thread::sleep_for(std::chrono::microseconds{100 * (block % 40)});
  }
  CHECK(rig.wait_for_accepted_shares(2));
  check_no_share_is_invalid(rig, pool);
}

TEST_CASE("the pool credits all the work that is done") {
  demo::Settings settings = fixed_difficulty_pool();
  // A GPU is fast enough for many shares at a difficulty that does not shrink its batches.
  const bool is_fast = is_testing_gpu();
  const double share_count = is_fast ? 40'000 : 8000;
  settings.hashes_per_share /= is_fast ? 8 : 128;
  settings.version_mask = GENERATE(0U, 0x1fffe000U);
  demo::Pool pool{settings};
  Rig rig{make_client_settings(pool.endpoint())};
  CHECK(rig.wait_for_accepted_shares(static_cast<u64>(share_count)));
  check_share_counts_match(rig, pool);
  // A slow pool has pending shares at shutdown. The tolerance is five standard deviations.
  const Snapshot snapshot = rig.snapshot();
  const auto to_hash_count = [&](u64 count) {
    return static_cast<double>(count) * settings.hashes_per_share;
  };
  CHECK_THAT(to_hash_count(snapshot.shares.accepted + snapshot.shares.unanswered),
             WithinRel(snapshot.total(&DeviceStats::hashes), 5 / std::sqrt(share_count)));
  // The pool may also have counted shares whose response arrived after shutdown.
  CHECK(pool.pool_stats().accepted >= snapshot.shares.accepted);
  CHECK_THAT(pool.pool_stats().credited_hashes,
             WithinRel(to_hash_count(pool.pool_stats().accepted), 1e-6));
  CHECK_THAT(snapshot.devices.at(0).algorithm_stats.credited_hashes,
             WithinRel(to_hash_count(snapshot.shares.accepted), 1e-6));
}

TEST_CASE("when every hash is a share the search slows down and none is lost", "[threads]") {
  demo::Settings settings = fixed_difficulty_pool();
  settings.hashes_per_share = 1;
  demo::Pool pool{settings};
  Rig rig{make_client_settings(pool.endpoint())};
  CHECK(rig.wait_for_accepted_shares(3000));
  check_share_counts_match(rig, pool);
  const Snapshot snapshot = rig.snapshot();
  CHECK(snapshot.total(&DeviceStats::good_results) == snapshot.total(&DeviceStats::hashes));
  CHECK(rig.log().count("so the search is slowed") == 1);
}

TEST_CASE("with no pool to mine for the process sleeps", "[threads]") {
  const Endpoint closed_endpoint = demo::Pool{fixed_difficulty_pool()}.endpoint();
  PoolSettings settings = make_client_settings(closed_endpoint);
  settings.retry_pause.reset();
  const Rig rig{settings, Rig::make_default_devices(4)};
  const std::clock_t start_time = std::clock();
  std::this_thread::sleep_for(Seconds{1.5});
  CHECK(static_cast<double>(std::clock() - start_time) / CLOCKS_PER_SEC < 0.15);
  CHECK(rig.log().has("...retry after 1 seconds"));
}

}  // namespace sluice::test
