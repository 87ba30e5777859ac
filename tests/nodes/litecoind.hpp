#pragma once

#include <csignal>

#include "tests/nodes/node.hpp"

namespace sluice::test {

class Litecoind : public BitcoinNode {
 public:
  explicit Litecoind(std::string options = "-vbparams=mweb:-2:0") : options_(std::move(options)) {
    require_program("litecoind", "command -v litecoind");
    start();
    connect_peer();
  }

  void start() {
    daemon_.emplace(
        std::format(
            "HOME={0} litecoind -regtest -datadir={0} -keypool=5 -fallbackfee=0.001 "
            "-connect=0 -dnsseed=0 -dns=0 -discover=0 -upnp=0 -listenonion=0 -listen=1 "
            "-bind=127.0.0.1:{1} -bind=127.0.0.1:{2}=onion -peertimeout=99999 "
            "-maxtipage=2000000000 -rpcbind=127.0.0.1 -rpcallowip=127.0.0.1 -rpcport={3} {4}",
            directory / "", peer_port_, find_free_port(), port, options_),
        port);
    REQUIRE(daemon_->wait_for_stdout("Done loading"));
  }

  /// litecoind gives no template without a peer, even on regtest.
  void connect_peer() { peer_.emplace(connect_to(peer_port_).value()); }

  void stop() {
    daemon_->signal(SIGTERM);
    daemon_->exit_code();
  }

  std::string create_address(std::string_view type) const {
    return call("getnewaddress", {"", type}).text().value();
  }

  /// Creates a wallet, and generates `blocks` blocks that pay it.
  void fund_wallet(int blocks) const {
    call("createwallet", {"w"});
    call("generatetoaddress", {blocks, create_address("bech32")});
  }

  const std::string external_address = "mfcHP2WMCVLsVZA8yrovmhMgxNFW9r98xw";

  std::string cookie() const { return directory / "regtest/.cookie"; }

 private:
  std::string login() const override { return read_file(cookie()); }
  std::string get_miner_options() const override { return "-a scrypt --rpc-cookie " + cookie(); }

  std::vector<Json> get_transactions(const Json& block) const override {
    return call("getblock", {block, 2})["tx"].items();
  }

  std::string options_;
  u16 peer_port_ = find_free_port();
  std::optional<Daemon> daemon_;
  std::optional<Socket> peer_;
};

}  // namespace sluice::test
