// Runs the program against a faulty node.
#include <csignal>

#include "host/util/strings.hpp"
#include "tests/harness/fake_node.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

using Request = FakeNode::Request;

struct SoloFixture {
  Program& start_miner(std::string_view arguments) {
    return miner.emplace(
        std::format("-a sha256d --cpu=1 -b {} --api-remote -R 1 {}", api_port, arguments),
        "XDG_STATE_HOME=" + (directory / ""));
  }

  Program& start_solo_miner(std::string_view arguments = "") {
    return start_miner(
        std::format("-o {} --coinbase-addr {} {}", node.url(), test_address, arguments));
  }

  std::vector<std::string> list_saved_files() const {
    std::error_code ignored;
    std::vector<std::string> files;
    for (const auto& file : std::filesystem::directory_iterator{directory / "sluice", ignored}) {
      files.push_back(file.path());
    }
    return files;
  }

  bool wait_for_requests(std::string_view method, std::size_t count = 1) const {
    return wait_until([&] { return node.requests(method).size() >= count; });
  }

  Fields query_api_record(std::string_view command) const {
    return parse_api_records(query_api(api_port, command)).at(0);
  }

  TemporaryDirectory directory;
  FakeNode node;
  u16 api_port = find_free_port();
  std::optional<Program> miner;
};

}  // namespace

TEST_CASE_METHOD(SoloFixture, "a block is saved and resubmitted until the node accepts it") {
  node.set_handler("submitblock",
                   make_constant_handler(make_error_response(-28, "Verifying blocks")));
  REQUIRE(start_solo_miner("--shares-limit 1").wait_for_stdout("To submit it yourself"));
  CHECK_THAT(miner->out(), ContainsSubstring("Verifying blocks (code -28)") &&
                               ContainsSubstring(list_saved_files().at(0)));
  node.set_handler("submitblock", nullptr);
  CHECK(miner->exit_code() == 0);
  CHECK_THAT(miner->out(), ContainsSubstring("accepted: 1/1") && ContainsSubstring("solved: 1"));
  CHECK(list_saved_files().empty());
  const std::vector<Request> requests = node.requests("submitblock");
  CHECK(requests.front().call.params.dump() == requests.back().call.params.dump());
}

TEST_CASE_METHOD(SoloFixture, "a saved block is removed only if the node has stored it") {
  const auto [submit_result, is_kept] = GENERATE(table<std::string, bool>(
      {{"duplicate", false}, {"inconclusive", false}, {"high-hash", true}, {"stale-work", true}}));
  node.set_handler("submitblock",
                   make_constant_handler(make_result_response("prev-blk-not-found")));
  REQUIRE(start_solo_miner("--shares-limit 1").wait_for_stdout("To submit it yourself"));
  const std::string file = list_saved_files().at(0);
  node.set_handler("submitblock", make_constant_handler(make_result_response(submit_result)));
  CHECK(miner->wait_for_stdout(is_kept ? "stays in" : "is removed"));
  CHECK(std::filesystem::exists(file) == is_kept);
}

TEST_CASE_METHOD(SoloFixture, "a block is sent while an earlier one hangs") {
  node.set_handler("submitblock", make_constant_handler(std::nullopt));
  start_solo_miner();
  REQUIRE(wait_for_requests("submitblock"));
  node.set_handler("submitblock", nullptr);
  node.set_handler("getblocktemplate",
                   make_constant_handler(make_result_response(make_regtest_template(7))));
  node.set_handler("getbestblockhash",
                   make_constant_handler(make_result_response(std::format("{:064x}", 6))));
  CHECK(miner->wait_for_stdout("accepted: 1/1"));
}

TEST_CASE_METHOD(SoloFixture, "a node that never reports its rate is mined at once") {
  node.set_handler("getmininginfo", make_constant_handler(std::nullopt));
  CHECK(start_solo_miner("-T 2 -r 0").wait_for_stdout("accepted: 3/3"));
}

TEST_CASE_METHOD(SoloFixture, "a block survives SIGTERM and the logged command submits it") {
  node.set_handler("submitblock", make_constant_handler(std::nullopt));
  start_solo_miner("--rpc-cookie " + directory.write("cookie", "__cookie__:hunter2"));
  REQUIRE(wait_for_requests("submitblock"));
  miner->signal(SIGTERM);
  CHECK(miner->exit_code() == 7);
  const std::string log = miner->out();
  CHECK_THAT(log, ContainsSubstring(list_saved_files().at(0)) && !ContainsSubstring("hunter2"));

  node.set_handler("submitblock", nullptr);
  const std::string command{
      split_once(std::string_view{log}.substr(log.find("curl ")), '\n').first};
  Process shell{std::vector<std::string>{"no_proxy=*", "sh", "-c", command}};
  CHECK(shell.exit_code() == 0);
  const std::string block = node.requests("submitblock").back().call.params.at(0).text().value();
  CHECK_THAT(block, ContainsSubstring(std::string{test_script}));
  CHECK(sha256d(from_hex(block.substr(0, 2 * block_header::size)).value()).words[7] < 0x7fffff00);
}

TEST_CASE_METHOD(SoloFixture, "a block is delivered after a switch from its node to a pool") {
  demo::Pool pool{fixed_difficulty_pool()};
  node.set_handler("submitblock", make_constant_handler(HttpResponse{503}));
  REQUIRE(start_solo_miner("-o " + get_pool_url(pool) + " -u w").wait_for_stdout("is saved in"));
  CHECK(query_api(api_port, "switchpool|1|").starts_with("ok"));
  REQUIRE(wait_for_pool_shares(pool, 1));
  REQUIRE(wait_for_requests("submitblock",
                            node.requests("submitblock").size() + 4));  // Past the linger period.
  node.set_handler("submitblock", nullptr);
  CHECK(miner->wait_for_stdout("is removed"));
  CHECK(query_api_record("pool|0|").at("SOLV") == "1");
}

TEST_CASE_METHOD(SoloFixture, "a backup pool is mined while a node syncs") {
  demo::Pool pool{fixed_difficulty_pool()};
  node.set_handler("getblocktemplate",
                   make_constant_handler(make_error_response(-10, "in initial sync")));
  start_solo_miner("-o " + get_pool_url(pool) + " -u w");
  REQUIRE(wait_for_pool_shares(pool, 1));
  CHECK_THAT(miner->out(), ContainsSubstring("in initial sync (code -10)"));
  node.set_handler("getblocktemplate", nullptr);
  CHECK(miner->wait_for_stdout("Switch to solo pool 0"));
  CHECK(wait_for_requests("submitblock", 3));
  CHECK(query_api_record("pool").at("URL") == node.url());
}

TEST_CASE_METHOD(SoloFixture, "an unresponsive node fails over to the next in a config file") {
  const FakeNode backup;
  node.set_handler("validateaddress", make_constant_handler(std::nullopt));
  const std::string config = std::format(
      R"({{"pools": [{{"url": "{}", "coinbase-addr": "{}"}},
                     {{"url": "{}/wallet/w", "rpc-cookie": "{}"}}]}})",
      node.url(), test_address, backup.url(), directory.write("cookie", "me:hunter2\n"));
  REQUIRE(start_miner("-T 1 -r 0 -P -c " + directory.write("rig.json", config))
              .wait_for_stdout("accepted: 1/1"));
  CHECK_THAT(backup.requests("submitblock").at(0).head,
             StartsWith("POST /wallet/w ") && ContainsSubstring("Basic bWU6aHVudGVyMg=="));
  CHECK_THAT(miner->out(), ContainsSubstring("submitblock") && !ContainsSubstring("hunter2") &&
                               !ContainsSubstring("bWU6aHVudGVyMg"));
}

TEST_CASE_METHOD(SoloFixture, "a backup node gets a block without a failover") {
  const FakeNode backup;
  node.set_handler("submitblock", make_constant_handler(std::nullopt));
  REQUIRE(start_solo_miner("-o " + backup.url()).wait_for_stdout("accepted: 1/1"));
  REQUIRE(wait_for_requests("submitblock"));
  CHECK(backup.requests("submitblock").at(0).call.params.dump() ==
        node.requests("submitblock").at(0).call.params.dump());
  CHECK(backup.requests("getblocktemplate").empty());
}

TEST_CASE_METHOD(SoloFixture, "a block survives SIGKILL and is submitted after a restart") {
  node.set_handler("submitblock", make_constant_handler(std::nullopt));
  start_solo_miner();
  REQUIRE(wait_for_requests("submitblock"));
  REQUIRE(wait_until([&] {
    const std::vector<std::string> files = list_saved_files();
    return !files.empty() && files.front().ends_with(".json");
  }));
  miner.reset();

  node.set_handler("submitblock", nullptr);
  node.set_handler("getblocktemplate",
                   make_constant_handler(make_error_response(-10, "in initial sync")));
  REQUIRE(start_solo_miner().wait_for_stdout("is removed"));
  const std::vector<Request> requests = node.requests("submitblock");
  REQUIRE(requests.size() == 2);
  CHECK(requests[0].call.params.dump() == requests[1].call.params.dump());
  CHECK(list_saved_files().empty());
}

TEST_CASE_METHOD(SoloFixture, "a template with an unknown payment ends the run before any mining") {
  Json fields = make_regtest_template(1);
  fields.set("founder", Json::object({{"payee", test_address}, {"amount", 1}}));
  node.set_handler("getblocktemplate", make_constant_handler(make_result_response(fields)));
  CHECK(start_solo_miner().exit_code() == 1);
  CHECK_THAT(miner->out(), ContainsSubstring("requires 'founder'"));
  CHECK(node.requests("submitblock").empty());
}

TEST_CASE_METHOD(SoloFixture, "a password that a node echoes is masked") {
  node.set_handler("validateaddress",
                   make_constant_handler(make_error_response(-1, "hunter2 is wrong")));
  CHECK(start_solo_miner("-r 0 -P -u me -p hunter2").exit_code() == 2);
  CHECK_THAT(miner->out(),
             ContainsSubstring("*** is wrong (code -1)") && !ContainsSubstring("hunter2"));
}

TEST_CASE_METHOD(SoloFixture, "mining pauses while the network's rate is too high") {
  const auto set_rate = [&](double rate) {
    node.set_handler(
        "getmininginfo",
        make_constant_handler(make_result_response(Json::object({{"networkhashps", rate}}))));
  };
  set_rate(3e9);
  REQUIRE(
      start_solo_miner("-s 1 --max-rate 2G --resume-rate 1G").wait_for_stdout("too high, pausing"));
  set_rate(1.5e9);
  REQUIRE(wait_for_requests("getmininginfo", node.requests("getmininginfo").size() + 2));
  CHECK(query_api_record("summary").at("NETKHS") == "1500000");
  CHECK(node.requests("submitblock").empty());
  set_rate(1e9);
  CHECK(miner->wait_for_stdout("accepted: 1/1"));
}

TEST_CASE_METHOD(SoloFixture, "a getwork pool gets every share and may give a rejection reason") {
  const std::string hard_header = std::string(144, '0') + "1d00ffff" + std::string(104, '0');
  const Json work =
      Json::object({{"data", hard_header}, {"target", std::string(60, 'f') + "0000"}});
  node.set_handler("getwork", [work, share_count = 0](const Request& request) mutable {
    if (request.head.starts_with("POST /lp ")) return std::optional<HttpResponse>{};
    HttpResponse reply =
        make_result_response(request.call.params.items().empty() ? work : ++share_count != 2);
    reply.headers = {{"X-Long-Polling", "/lp"}, {"X-Reject-Reason", "unknown-work"}};
    return std::optional{reply};
  });
  CHECK(start_miner("--shares-limit 5 -o " + node.url()).exit_code() == 0);
  CHECK_THAT(miner->out(), ContainsSubstring("accepted: 4/5") &&
                               ContainsSubstring("reason: unknown-work") &&
                               !ContainsSubstring("yay"));
  const auto is_long_poll = [](const Request& each) { return each.head.starts_with("POST /lp "); };
  CHECK(std::ranges::count_if(node.requests("getwork"), is_long_poll) == 1);
}

}  // namespace sluice::test
