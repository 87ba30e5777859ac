#include <set>

#include "tests/nodes/node.hpp"

namespace sluice::test {
namespace {

class Bcoin : public BitcoinNode {
 public:
  Bcoin() {
    const std::string modules = get_sibling_path("tools/node_modules");
    require_program("bcoin", std::format("command -v node && test -d {}/bcoin", modules));
    daemon_.emplace(std::format("NODE_PATH={} node {}/bcoin.js {} {}", modules, NODE_TESTS_DIR,
                                port, node_address),
                    port);
  }

  const std::string node_address = "R9NXAVJezHiBnT3ijTpg3JUZre7PxhJWti";

 private:
  std::string login() const override { return "me:hunter2"; }
  std::string get_miner_options() const override { return "-a sha256d -O " + login(); }

  std::vector<Json> get_transactions(const Json& block) const override {
    return call("getblock", {block, true, true})["tx"].items();
  }

  std::optional<Daemon> daemon_;
};

}  // namespace

TEST_CASE_METHOD(Bcoin, "bcoin accepts 20 blocks by getblocktemplate and 5 with rolled versions") {
  mine_to(node_address, 20);
  mine_to(node_address, 5, "--version-rolling");
  std::set<i64> versions;
  for (i64 number = 21; number <= 25; ++number) {
    versions.insert(
        call("getblock", {call("getblockhash", {number})})["version"].integer().value());
  }
  CHECK(versions.size() > 1);
}

TEST_CASE_METHOD(Bcoin, "bcoin accepts 10 blocks by getwork") { mine(10, node_address, ""); }

TEST_CASE_METHOD(Bcoin, "bcoin's long poll for getwork brings each new block") {
  check_long_poll(node_address, "");
}

TEST_CASE_METHOD(Bcoin, "a bech32 address is refused while bcoin's chain has no segwit") {
  CHECK_THAT(wait_for_output(miner("--coinbase-addr rb1qqypqxpq9qcrsszg2pvxq6rs0zqg3yyc55cj3eh")),
             ContainsSubstring("no segwit rule") && EndsWith("exit 1"));
  CHECK(height() == 0);
}

TEST_CASE_METHOD(Bcoin, "bcoin's refusal of a password is shown") {
  CHECK_THAT(wait_for_output(miner("-r 0 -p hunter3")),
             ContainsSubstring("HTTP status 401") && EndsWith("exit 2"));
}

}  // namespace sluice::test
