// The HiveOS scripts, invoked as HiveOS invokes them, with the program on fake GPUs.
#include <csignal>

#include "host/util/json.hpp"
#include "host/util/strings.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

namespace fs = std::filesystem;

class HiveOsRig : public FakeRig {
 public:
  HiveOsRig() {
    fs::copy(SLUICE_SOURCE_DIR "/packaging/hiveos", get_rig_path(""));
    fs::create_symlink(get_sibling_path("fakes/sluice"), get_rig_path("sluice"));
    std::ofstream{get_rig_path("h-manifest.conf"), std::ios::app}
        << std::format("CUSTOM_CONFIG_FILENAME={}\nCUSTOM_LOG_BASENAME={}\nSLUICE_API_PORT={}\n",
                       get_rig_path("arguments"), get_rig_path("logs/sluice"), api_port());
  }

  /// `flight_sheet` has one "NAME=VALUE" per field.
  Process& start_from_flight_sheet(std::vector<std::string> flight_sheet) {
    flight_sheet.insert(flight_sheet.end(),
                        {"CUSTOM_ALGO=sha256d", "FAKE_RIG=" + get_rig_path(""),
                         "LD_LIBRARY_PATH=" + get_sibling_path("fakes"), "bash", "-c",
                         R"(cd "$0"; source h-manifest.conf; source h-config.sh; exec ./h-run.sh)",
                         get_rig_path("")});
    return script_.emplace(flight_sheet);
  }

  /// Returns "KHS STATS".
  std::string poll_stats() const {
    Process agent{
        {"bash", "-c", R"(source "$0"; echo -n "$khs $stats")", get_rig_path("h-stats.sh")}};
    CHECK(agent.exit_code() == 0);
    return agent.out();
  }

 private:
  std::optional<Process> script_;
};

}  // namespace

TEST_CASE_METHOD(HiveOsRig, "HiveOS gets a column for each GPU of a running miner") {
  CHECK(poll_stats() == "0 null");
  set("17.temp", "-1");
  Process& miner =
      start_from_flight_sheet({"CUSTOM_URL=" + pool().endpoint().to_string(), "CUSTOM_TEMPLATE=w",
                               "CUSTOM_USER_CONFIG=-d 17,0,0\n--cuda-schedule 2"});
  REQUIRE(miner.wait_for_stdout("accepted: 3/3"));

  double khs = 0;
  Json stats;
  REQUIRE(wait_until([&] {
    const std::string output = poll_stats();
    khs = std::stod(output);
    stats = Json::parse(output.substr(output.find(' ')));
    return khs > 0 && stats["fan"].dump() == "[55,55]";
  }));
  CHECK(stats["bus_numbers"].dump() == "[10,27]");
  CHECK(stats["temp"].dump() == "[40,0]");
  CHECK(stats["hs_units"].text() == "khs");
  CHECK_THAT(stats["hs"].at(0).number().value_or(0) + stats["hs"].at(1).number().value_or(0),
             WithinRel(khs, 1e-6));
  CHECK(stats["ar"].at(0).integer() >= 3);
  CHECK(stats["ar"].at(1).integer() == 0);
  CHECK(stats["algo"].text() == "sha256d");
  CHECK(stats["ver"].text() == SLUICE_VERSION);
  CHECK(stats["uptime"].integer() >= 0);

  miner.signal(SIGTERM);
  CHECK(miner.exit_code() == 7);
  CHECK_THAT(get("logs/sluice.log"), ContainsSubstring("accepted: 3/3"));
  CHECK(poll_stats() == "0 null");
}

TEST_CASE_METHOD(HiveOsRig, "HiveOS never reads another miner that holds the API's port") {
  start("--benchmark -d 0");
  REQUIRE(miner().wait_for_stdout("API open"));
  CHECK(poll_stats() == "0 null");

  const bool has_other_port = GENERATE(false, true);
  const Process& own_miner = start_from_flight_sheet(
      {"CUSTOM_URL=" + get_pool_url(pool()), "CUSTOM_TEMPLATE=w",
       "CUSTOM_USER_CONFIG=-d 17" +
           (has_other_port ? std::format(" -b {}", find_free_port()) : "")});
  REQUIRE(own_miner.wait_for_stdout("accepted: 1/1"));
  REQUIRE(own_miner.wait_for_stdout(has_other_port ? "API open" : "API bind to"));
  CHECK_THAT(poll_stats(), ContainsSubstring(has_other_port ? R"("bus_numbers":[27])" : "0 null"));
}

TEST_CASE_METHOD(HiveOsRig, "a flight sheet's values are not expanded by the shell") {
  const std::string text = R"(a "b" 'c' $(touch ran) `touch ran` * \n %s; $HOME)";
  const Process& miner = start_from_flight_sheet(
      {std::format("CUSTOM_URL=127.0.0.1:{}\r\n {}", find_free_port(), get_pool_url(pool())),
       "CUSTOM_TEMPLATE=" + text, "CUSTOM_PASS=-" + text,
       R"x(CUSTOM_USER_CONFIG=-d 0 -P -r 0 --pool-name "my $(touch ran) *")x"});
  REQUIRE(miner.wait_for_stdout("accepted: 1/1"));
  CHECK_THAT(miner.out(), ContainsSubstring(Json{text}.dump()));
  // The extra arguments precede the pools, so all pools inherit a password from them.
  CHECK_THAT(get("arguments"),
             ContainsSubstring(std::string{"my $(touch ran) *"} + '\0' + "--url="));
  CHECK_THAT(get("arguments"), ContainsSubstring("--pass=-" + text + '\0'));
  CHECK_FALSE(fs::exists(get_rig_path("ran")));
}

TEST_CASE_METHOD(HiveOsRig, "an unterminated quote in a flight sheet prevents startup") {
  Process& miner = start_from_flight_sheet(
      {"CUSTOM_URL=" + get_pool_url(pool()), "CUSTOM_TEMPLATE=w",
       "CUSTOM_USER_CONFIG=--time-limit 1 --pool-name 'mine --max-temp 70"});
  CHECK(miner.exit_code() == 1);
  CHECK_THAT(miner.err(), ContainsSubstring("extra arguments cannot be read"));
}

}  // namespace sluice::test
