// Several pools, over real sockets.
#include "tests/harness/client.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace sluice::test {
namespace {

std::vector<PoolSettings> make_pool_list(const demo::Pool& primary, const demo::Pool& backup) {
  return {make_client_settings(primary.endpoint()), make_client_settings(backup.endpoint())};
}

bool is_connected(demo::Pool& pool) {
  bool connected = false;
  pool.for_each_session([&](demo::Session&) { connected = true; });
  return connected;
}

}  // namespace

TEST_CASE("the rig fails over to another algorithm and returns when the first pool is back",
          "[threads]") {
  demo::Settings first_settings = fixed_difficulty_pool();
  first_settings.port = find_free_port();
  std::optional<demo::Pool> first{first_settings};
  demo::Pool backup{fixed_difficulty_pool("sha256t")};
  Rig rig{{make_client_settings(first->endpoint()),
           make_client_settings({"127.0.0.1", find_free_port()}),
           make_client_settings(backup.endpoint(), "sha256t")}};
  REQUIRE(wait_for_pool_shares(*first, 3));
  CHECK(backup.pool_stats().logins == 0);

  first.reset();
  REQUIRE(wait_for_pool_shares(backup, 3));
  CHECK(rig.log().has("Switch to stratum pool 2: 127.0.0.1:"));

  first.emplace(first_settings);
  REQUIRE(wait_for_pool_shares(*first, 3));
  CHECK(wait_until([&] { return !is_connected(backup); }));
  CHECK(rig.log().count("Switch to stratum pool 0") == 1);
  CHECK(rig.shares().rejected + first->pool_stats().invalid + backup.pool_stats().invalid == 0);
  CHECK(rig.snapshot().pools.at(2).shares.accepted == backup.pool_stats().accepted);
}

TEST_CASE("a first pool that accepts connections and sends no job does not interrupt the backup",
          "[threads]") {
  const Listener unresponsive_server{0};
  demo::Pool backup{fixed_difficulty_pool()};
  PoolSettings first = make_client_settings({"127.0.0.1", unresponsive_server.port()});
  first.timeout = Seconds{0.1};
  Rig rig{{first, make_client_settings(backup.endpoint())}};
  REQUIRE(wait_until([&] { return rig.log().count("no login and first job") >= 10; }));
  CHECK(wait_for_pool_shares(backup, 3));
  CHECK(rig.log().count("Switch to") == 1);
  CHECK(backup.pool_stats().logins == 1);
}

TEST_CASE("a backup is selected after one timeout of an unresponsive pool", "[threads]") {
  const Listener unresponsive_server{0};
  demo::Pool backup{fixed_difficulty_pool()};
  PoolSettings first = make_client_settings({"127.0.0.1", unresponsive_server.port()});
  first.timeout = Seconds{0.1};
  first.min_connect_interval = Seconds{3600};
  const Rig rig{{first, make_client_settings(backup.endpoint())}};
  CHECK(wait_for_pool_shares(backup, 1));
  CHECK(rig.log().count("no login and first job") == 1);
}

TEST_CASE("a pool that sends jobs and accepts no shares is avoided", "[threads]") {
  const std::string behavior = GENERATE("silence", "disconnect", "reject");
  demo::Settings faulty_settings = fixed_difficulty_pool();
  faulty_settings.intercept = [&](const rpc::Call& request, demo::Session& session) {
    if (request.method != "mining.submit") return false;
    if (behavior == "disconnect") session.socket().disconnect();
    if (behavior == "reject") session.send(rpc::reply(request.id, {}, rpc::error(24, "who?")));
    return true;
  };
  const demo::Pool first{faulty_settings};
  demo::Pool backup{fixed_difficulty_pool()};
  std::vector<PoolSettings> pools = make_pool_list(first, backup);
  pools[0].timeout = Seconds{1};
  const Rig rig{pools};
  CHECK(wait_for_pool_shares(backup, 3));
  CHECK(rig.log().has("accepts no shares; avoiding it for 30 seconds"));
}

TEST_CASE("no share is lost or repeated when pools are switched back and forth", "[threads]") {
  demo::Pool first{fixed_difficulty_pool()};
  demo::Pool second{fixed_difficulty_pool()};
  Rig rig{make_pool_list(first, second), Rig::make_default_devices(2)};
  for (int round = 0; round < 10; ++round) {
    REQUIRE(wait_for_pool_shares(round % 2 == 0 ? first : second, 5));
    REQUIRE(wait_until([&] { return rig.snapshot().current_pool == round % 2U; }));
    REQUIRE(rig.pools().prefer_pool(std::nullopt));
  }
  rig.stop();
  CHECK(rig.snapshot().total(&DeviceStats::good_results) ==
        first.pool_stats().accepted + second.pool_stats().accepted);
}

TEST_CASE("limits rotate through the enabled pools and restart with each session", "[threads]") {
  demo::Pool first{fixed_difficulty_pool()};
  demo::Pool second{fixed_difficulty_pool()};
  demo::Pool disabled{fixed_difficulty_pool()};
  std::vector<PoolSettings> pools = make_pool_list(first, second);
  pools[0].shares_limit = 3;
  pools[1].time_limit = Seconds{0.3};
  pools.insert(pools.begin(), make_client_settings(disabled.endpoint()))->disabled = true;
  Rig rig{pools};
  REQUIRE(wait_until([&] { return rig.log().count("Mining limit of 3 shares reached") >= 3; }));
  CHECK(first.pool_stats().accepted >= 9);
  CHECK(second.pool_stats().logins != 0);
  CHECK(disabled.pool_stats().logins == 0);

  CHECK_FALSE(rig.pools().prefer_pool(3));
  CHECK(wait_until(
      [&] { return rig.pools().prefer_pool(0) && disabled.pool_stats().accepted != 0; }));
}

TEST_CASE("a network difficulty above the limit selects the next pool", "[threads]") {
  demo::Pool first{fixed_difficulty_pool()};
  demo::Pool second{fixed_difficulty_pool()};
  std::vector<PoolSettings> pools = make_pool_list(first, second);
  pools[0].network_difficulty.max_value = 1e6;
  const Rig rig{pools};
  CHECK(wait_for_pool_shares(second, 3));
  CHECK(first.pool_stats().accepted == 0);
  CHECK(rig.log().has("too high, pausing"));
}

TEST_CASE("mining pauses above the maximum difficulty until the resume threshold", "[threads]") {
  demo::Pool pool{fixed_difficulty_pool()};
  PoolSettings settings = make_client_settings(pool.endpoint());
  settings.network_difficulty = {300, 100};
  Rig rig{settings};
  REQUIRE(wait_until([&] { return rig.log().has("too high, pausing"); }));
  const auto send_job = [&](u32 height, std::string_view bits) {
    const std::string coinbase = std::format("{:074}ffffffff0201{:02x}", 0, height);
    const Json fields = Json::array({"j", std::string(64, '0'), coinbase, "", Json::array(),
                                     "20000000", bits, "65a1b2c3", true});
    send_raw(pool, rpc::call({}, "mining.notify", fields).dump() + '\n');
    return wait_until([&] { return rig.log().has(std::format("block {}, ", height)); });
  };
  REQUIRE(send_job(5, "1c00ffff"));  // 256
  CHECK_FALSE(rig.log().has("resuming"));
  CHECK(rig.snapshot().total(&DeviceStats::hashes) == 0);
  REQUIRE(send_job(6, "1d00ffff"));  // 1
  CHECK(wait_until([&] { return rig.snapshot().total(&DeviceStats::hashes) != 0; }));
}

TEST_CASE("a network difficulty that oscillates around the limit does not flood the log",
          "[threads]") {
  demo::Pool first{fixed_difficulty_pool()};
  const demo::Pool backup{fixed_difficulty_pool()};
  std::vector<PoolSettings> pools = make_pool_list(first, backup);
  pools[0].network_difficulty = {300, 100};
  const Time start_time = now();
  Rig rig{pools};
  REQUIRE(rig.wait_for_accepted_shares(1));
  constexpr std::size_t switch_count = 200;
  for (std::size_t index = 0; index < switch_count; ++index) {
    const char* const bits = index % 2 == 0 ? "1d00ffff" : "1b00ffff";  // 1 and 65,536
    const Json fields = Json::array(
        {"j", std::string(64, '0'), "", "", Json::array(), "20000000", bits, "65a1b2c3", true});
    send_raw(first, rpc::call({}, "mining.notify", fields).dump() + '\n');
    REQUIRE(wait_until([&] { return rig.snapshot().current_pool == index % 2; }));
  }
  rig.stop();
  const auto max_line_count = static_cast<std::size_t>(20 + (now() - start_time).count());
  for (const char* text : {"Network difficulty", "Switch to"}) {
    CAPTURE(text);
    CHECK(rig.log().count(text) >= 20);
    CHECK(std::cmp_less_equal(rig.log().count(text), max_line_count));
  }
  CHECK(rig.log().has("repeated log lines were suppressed"));
}

TEST_CASE("a backup's limit leaves the first pool preferred", "[threads]") {
  demo::Settings first_settings = fixed_difficulty_pool();
  first_settings.port = find_free_port();
  const demo::Pool second{fixed_difficulty_pool()};
  demo::Pool third{fixed_difficulty_pool()};
  std::vector<PoolSettings> pools = make_pool_list(second, third);
  pools[0].shares_limit = 2;
  pools.insert(pools.begin(), make_client_settings({"127.0.0.1", first_settings.port}));
  const Rig rig{pools};
  REQUIRE(wait_for_pool_shares(third, 3));
  demo::Pool first{first_settings};
  CHECK(wait_for_pool_shares(first, 3));
}

TEST_CASE("a backup is mined during a reconnect delay until the user selects the pool",
          "[threads]") {
  demo::Pool first{fixed_difficulty_pool()};
  demo::Pool backup{fixed_difficulty_pool()};
  Rig rig{make_pool_list(first, backup)};
  REQUIRE(wait_for_pool_shares(first, 1));
  send_raw(first, R"({"method":"client.reconnect","params":["",null,60]})"
                  "\n");
  REQUIRE(wait_for_pool_shares(backup, 3));
  CHECK(first.pool_stats().logins == 1);
  REQUIRE(rig.pools().prefer_pool(0));
  CHECK(wait_for_pool_shares(first, 3));
}

TEST_CASE("pools that are added to a running miner reuse a limited number of slots", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  PoolSettings settings = make_client_settings(pool.endpoint());
  Rig rig{settings};
  for (std::size_t pool_index = 0; pool_index <= Failover::max_added_pools; ++pool_index) {
    settings.account.user = std::to_string(pool_index);
    REQUIRE(wait_until([&] { return rig.pools().prefer_pool(settings); }));
  }
  CHECK(rig.snapshot().pools.size() == 1 + Failover::max_added_pools);
  CHECK(wait_until([&] { return rig.pools().get_current_settings().account.user == "64"; }));
}

}  // namespace sluice::test
