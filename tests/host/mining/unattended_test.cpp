// Runs sluice as a rig manager or a service manager does.
#include <sched.h>
#include <sys/resource.h>

#include <csignal>
#include <regex>

#include "host/mining/report.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

/// Parses the API port from the log of `miner`.
u16 parse_api_port(const Process& miner) {
  REQUIRE(miner.wait_for_stdout("API open on 127.0.0.1:"));
  const std::string log = miner.out();
  std::smatch port;
  std::regex_search(log, port, std::regex{R"(API open on 127\.0\.0\.1:(\d+))"});
  return static_cast<u16>(std::stoi(port[1]));
}

}  // namespace

TEST_CASE(
    "benchmarks serve the API on port 4068 or the next free one, and exit at the time limit") {
  Program first{"--benchmark --time-limit 6 --cpu=1"};
  const u16 first_port = parse_api_port(first);
  Program second{"--benchmark --time-limit 2 --cpu=1"};
  const u16 second_port = parse_api_port(second);
  CHECK(std::min(first_port, second_port) >= 4068);
  CHECK(first_port != second_port);
  CHECK_THAT(first.out() + second.out(),
             ContainsSubstring("API bind to port 4068 failed - using port 40"));
  CHECK(wait_until([&] {
    return std::stod(parse_api_records(query_api(first_port, "summary")).at(0).at("KHS")) > 0;
  }));
  CHECK_THAT(query_api(first_port, "pool"), StartsWith("POOL=benchmark;"));
  CHECK(first.exit_code() + second.exit_code() == 0);
}

TEST_CASE("mining continues if the API port is in use") {
  const Listener existing_listener{0};
  Program miner{std::format("--demo --cpu=1 --shares-limit 1 -b {}", existing_listener.port())};
  CHECK(miner.exit_code() == 0);
  CHECK_THAT(miner.out(), ContainsSubstring("Address already in use"));
}

TEST_CASE_METHOD(FakeRig, "the miner daemonizes before its first GPU call") {
  const int cpu = sched_getcpu() % 64;
  start(std::format("-d 0 -B --time-limit 30 --cpu-priority 1 --cpu-affinity {:#x} -o {}",
                    u64{1} << cpu, get_pool_url(pool())));
  const pid_t parent = miner().id();
  CHECK(miner().exit_code() == 0);
  REQUIRE(wait_for_pool_shares(pool(), 1));
  const pid_t child = std::stoi(get("first_call"));
  REQUIRE(child != parent);
  CHECK(getsid(child) == child);
  CHECK(getpriority(PRIO_PROCESS, child) >= 5);
  CHECK_THAT(read_file(std::format("/proc/{}/status", child)),
             ContainsSubstring(std::format("Cpus_allowed_list:\t{}\n", cpu)));

  kill(child, SIGHUP);
  CHECK(wait_for_pool_shares(pool(), 10));
  kill(child, SIGTERM);
  CHECK(wait_until([&] { return miner().out().contains("Signal received"); }));
}

TEST_CASE_METHOD(FakeRig, "a DNS lookup that fails or hangs is retried with backoff") {
  set("resolver", "fail");
  start(std::format("-d 0 -T 1 -o stratum+tcp://pool.test:{}", pool().endpoint().port));
  REQUIRE(miner().wait_for_stdout("Could not resolve host: pool.test"));
  set("resolver", "hang");
  REQUIRE(miner().wait_for_stdout("Resolving timed out"));
  set("resolver", "");
  CHECK(miner().wait_for_stdout("accepted: 1/1"));
  CHECK_THAT(miner().out(), ContainsSubstring("...retry after 1 seconds") &&
                                ContainsSubstring("...retry after 2 seconds"));
}

TEST_CASE("lines reach a pipe and a log file unbuffered and without colour") {
  const TemporaryDirectory directory;
  const std::string file = directory.write("rig.log", "an earlier run\n");
  // `cat` forwards each line while the miner is still running.
  const Process shell{std::vector<std::string>{
      "sh", "-c",
      std::format("{} --demo --cpu=1 -b 0 --time-limit 6 --hide-diff --log-file {} | cat",
                  get_sibling_path("sluice"), file)}};
  REQUIRE(shell.wait_for_stdout("accepted: 1/1 (100.00%), "));
  CHECK_THAT(shell.out(), !ContainsSubstring("time limit") && !ContainsSubstring("\x1b"));
  CHECK_THAT(read_file(file), StartsWith("an earlier run\n[") &&
                                  ContainsSubstring("accepted: 1/1") && !ContainsSubstring("\x1b"));
  CHECK(shell.wait_for_stdout("credited rate"));

  Program refused{"--demo --log-file " + (directory / "no/such.log")};
  CHECK(refused.exit_code() == 1);
  CHECK_THAT(refused.err(), ContainsSubstring("such.log: No such file or directory"));
}

TEST_CASE("a terminal gets colour unless --no-color is given") {
  const bool has_no_color_option = GENERATE(false, true);
  const std::string command = get_sibling_path("sluice") + " --self-test --cpu -a sha256d" +
                              (has_no_color_option ? " --no-color" : "");
  Process terminal{std::vector<std::string>{"script", "-qec", command, "/dev/null"}};
  CHECK(terminal.exit_code() == 0);
  CHECK_THAT(terminal.out(),
             ContainsSubstring(has_no_color_option ? "] CPU #0" : "]\x1b[32m CPU #0"));
}

TEST_CASE_METHOD(FakeRig, "syslog replaces stdout") {
  const auto [option, tag] = GENERATE(
      table<std::string, std::string>({{"-S", "sluice"}, {"--syslog-prefix rig%s", "rig%s"}}));
  start(std::format("-d 0 --shares-limit 1 -o {} {}", get_pool_url(pool()), option));
  const pid_t id = miner().id();
  CHECK(miner().exit_code() == 0);
  CHECK(miner().out().empty());
  CHECK_THAT(miner().err(), ContainsSubstring(std::format("{}[{}]: accepted: 1/1", tag, id)));
}

TEST_CASE("each GPU's credited rate is logged with its raw rate") {
  const Device device{"GPU #0", "GPU", {}};
  Snapshot snapshot;
  snapshot.shares.accepted = 20;
  snapshot.devices = {
      {.device = &device,
       .recent_rate = 9889e3,
       .bad_results = 2,
       .algorithm_stats = {nullptr, now() - Seconds{1e9}, 300'000'000'000, 20, 2e11},
       .readings = {64, 55, 145'000, {}, 1835, {}, {}, {}, {}}}};
  const CapturedLog log;
  log_health(log.log(), snapshot);
  CHECK(log.has("GPU #0: 1835 MHz 68.20 kH/W 145W 64C FAN 55%"));
  CHECK(log.has(
      "Credit for GPU #0: 200.00 H/s by 20 accepted shares, 300.00 H/s raw, 2 bad results"));
}

}  // namespace sluice::test
