#include "tests/nodes/litecoind.hpp"

#include <csignal>

#include "tests/harness/fake_node.hpp"

namespace sluice::test {

TEST_CASE_METHOD(Litecoind, "litecoind accepts 20 blocks and then segwit transactions") {
  const Json coinbase = mine_to(external_address, 20, "--coinbase-sig sluice").at(0);
  CHECK_THAT(coinbase["vin"].at(0)["coinbase"].text().value(), StartsWith("011406736c75696365"));

  fund_wallet(110);
  for (int count = 0; count < 4; ++count) call("sendtoaddress", {external_address, 1});
  const std::vector<Json> transactions = mine_to(create_address("bech32"));
  REQUIRE(transactions.size() == 5);
  CHECK(transactions[1]["txid"].text() != transactions[1]["hash"].text());
  CHECK(transactions[0]["vout"].at(0)["value"].number() > 50);

  mine_to(create_address("p2sh-segwit"));
  mine_to("rltc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqsyzyjh");
}

TEST_CASE("litecoind accepts blocks with MWEB active and checks their heights") {
  const Litecoind node{""};
  node.fund_wallet(431);
  node.call("sendtoaddress", {node.create_address("mweb"), 1});
  CHECK(node.mine_to(node.external_address).size() ==
        3);  // With the peg-in, and the HogEx that takes it in.
  CHECK(node.call("getblock", {node.call("getbestblockhash")})["mweb"].is_object());

  node.call("generatetoaddress", {70, node.external_address});  // BIP 34 binds from 500.
  node.mine_to(node.external_address, 2);
}

TEST_CASE_METHOD(Litecoind, "a restarted litecoind is waited for and mined with its new cookie") {
  Program mining = miner("-R 1 --coinbase-addr " + external_address);
  REQUIRE(mining.wait_for_stdout("accepted: 3/3"));
  stop();
  start();
  REQUIRE(mining.wait_for_stdout("Litecoin Core is not connected! (code -9)"));
  const i64 before = height();
  connect_peer();
  CHECK(wait_until([&] { return height() > before + 3; }));
  mining.signal(SIGTERM);
  CHECK_THAT(wait_for_output(std::move(mining)),
             !ContainsSubstring("booooo") && EndsWith("exit 7"));
}

TEST_CASE_METHOD(Litecoind, "a backup litecoind with no link to the first gets its block") {
  const Litecoind backup;
  const Program mining = miner(std::format("--coinbase-addr {} -o {} --rpc-cookie {}",
                                           external_address, backup.url(), backup.cookie()));
  REQUIRE(wait_until([&] { return height() >= 1 && backup.height() >= 1; }));
  CHECK(backup.call("getblockhash", {1}).text() == call("getblockhash", {1}).text());
  CHECK_THAT(mining.out(), !ContainsSubstring("Switch to"));
}

TEST_CASE_METHOD(Litecoind, "litecoind accepts a block that an earlier run has saved") {
  FakeNode proxy;
  proxy.set_handler("getblocktemplate", [&](const FakeNode::Request& request) {
    return make_result_response(call("getblocktemplate", request.call.params.items()));
  });
  proxy.set_handler("submitblock", make_constant_handler(HttpResponse{503}));
  REQUIRE(Program{
      std::format("-a scrypt --cpu=1 -b 0 -o {} --coinbase-addr {}", proxy.url(), external_address),
      "XDG_STATE_HOME=" + (directory / "")}
              .wait_for_stdout("is saved in"));
  CHECK(
      miner("--max-diff 1e-15 --coinbase-addr " + external_address).wait_for_stdout("is removed"));
  CHECK(height() == 1);
}

TEST_CASE_METHOD(Litecoind, "litecoind's long poll brings each new block") {
  check_long_poll(external_address, "--longpoll --coinbase-addr " + external_address);
}

TEST_CASE("a waiting rig holds none of litecoind's threads") {
  const Litecoind node{"-vbparams=mweb:-2:0 -rpcthreads=1"};
  const Program paused =
      node.miner("-s 9999 --max-diff 1e-15 --coinbase-addr " + node.external_address);
  REQUIRE(paused.wait_for_stdout("block 1,"));
  node.mine_to(node.external_address);
  CHECK(paused.wait_for_stdout("block 2,"));
}

TEST_CASE_METHOD(Litecoind, "what litecoind cannot pay to is refused before any hashing") {
  CHECK_THAT(wait_for_output(miner("--coinbase-addr 1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa")),
             ContainsSubstring("no address of the node's network") && EndsWith("exit 1"));
  CHECK_THAT(wait_for_output(miner("")), ContainsSubstring("Method not found") &&
                                             ContainsSubstring("needs --coinbase-addr") &&
                                             EndsWith("exit 1"));
  CHECK(height() == 0);
}

}  // namespace sluice::test
