// URLs and inherited logins. Nothing here connects to a host.
#include "host/cli/accounts.hpp"

#include "tests/harness/files.hpp"
#include "tests/host/parse.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

std::string format_account(const PoolAccount& account) {
  return std::format("{}:{}@{}", account.user, account.password, account.url());
}

std::string format_logins(const Options& options) {
  std::vector<std::string> logins;
  logins.reserve(options.pools.size());
  for (const PoolEntry& pool : options.pools) {
    logins.push_back(pool.account.user + ':' + pool.account.password);
  }
  return join_strings(logins, " ");
}

PoolAccount get_first_account(const std::string& arguments) {
  const Options options = parse("-a sha256d " + arguments);
  return options.make_pool_settings(options.pools.front()).account;
}

}  // namespace

TEST_CASE("a pool never inherits a node's login") {
  const std::string node = " -o http://node:1 ";
  const std::string pool = " -o stratum+tcp://pool:2 ";
  const auto [arguments, expected] = GENERATE_COPY(table<std::string, std::string>({
      {"-o http://u:secret@node:1 --coinbase-addr A" + pool + "-u w", "u:secret w:"},
      {node + "-O u:secret" + pool, "u:secret :"},
      {"-u u -p secret" + node + pool + "-u w", "u:secret w:"},
      {"-p secret" + node + "-u u" + pool + "-u w", "u:secret w:"},
      {"-o https://secret@node:1" + pool, "secret: :"},
      {pool + "-O w:x" + node + "-O u:secret" + pool, "w:x u:secret w:x"},
      {node + "-O u:secret --coinbase-addr A -o http://getwork:3 --coinbase-addr= -u w",
       "u:secret w:"},
      {node + "-O u:secret --coinbase-addr A -o http://getwork:3 -u w", "u:secret w:"},
      {"-O u:secret -o http://u:secret@node:1" + pool + "-u w", "u:secret w:"},
      // These are inherited.
      {node + "-O u:secret --coinbase-addr A -o http://backup:3", "u:secret u:secret"},
      {pool + "-O w:x -o http://getwork:3", "w:x w:x"},
      {"-O w:x -o http://u:secret@node:1" + pool, "u:secret w:x"},
      {"-O w:x" + node + "--rpc-cookie /c" + pool, "w:x w:x"},
      {"-u w" + node + pool, "w: w:"},
  }));
  CAPTURE(arguments);
  CHECK(format_logins(parse(arguments)) == expected);
}

TEST_CASE("a pool never inherits the login of a node in a config file") {
  const auto [config, arguments, expected] = GENERATE(table<std::string, std::string, std::string>({
      {R"({"url": "http://node:1", "user": "u", "pass": "secret"})", "-o pool:2 -u w",
       "w: u:secret"},
      {R"({"url": "http://node:1", "userpass": "u:secret"})", "-o http://other:2",
       "u:secret u:secret"},
      {R"({"url": "http://node:1", "userpass": "u:secret"})", "-o http://getwork:2 -u w",
       "w: u:secret"},
      {R"({"url": "http://node:1", "userpass": "u:secret",
           "pools": [{"url": "pool:2", "user": "w"}]})",
       "-o http://v:other@node:3", "v:other u:secret w:"},
      {R"({"url": "http://node:1", "userpass": "u:secret",
           "pools": [{"url": "pool:2", "user": "w"}]})",
       "-o http://node:3 --rpc-cookie /c", ": u:secret w:"},
      {R"({"url": "node:1", "userpass": "u:secret", "rpc-cookie": "/c"})", "-o pool:2 -u w",
       "w: u:secret"},
      {R"({"url": "http://node:1", "userpass": "u:secret"})", "-u v", "v:secret"},
      {R"({"url": "http://node:1", "user": "u", "pass": "secret",
           "pools": [{"url": "pool:2", "user": "w"}]})",
       "", "u:secret w:"},
      {R"({"url": "http://node:1", "user": "u", "pass": "secret",
           "pools": [{"url": "pool:2", "user": "w"}]})",
       "-p other", "u:other w:"},
      {R"({"user": "u", "pass": "secret", "pools": [{"url": "http://node:1"}]})", "-o pool:2 -u w",
       "w: u:secret"},
      {R"({"user": "u", "pass": "secret",
           "pools": [{"url": "http://node:1"}, {"url": "pool:2", "user": "w"}]})",
       "", "u:secret w:"},
      {R"({"pools": [{"url": "getwork://node:1", "userpass": "u:secret", "disabled": true},
                     {"url": "pool:2", "user": "w"}]})",
       "", "w:"},
  }));
  CAPTURE(config, arguments);
  const TemporaryDirectory directory;
  CHECK(format_logins(parse(arguments + " -c " + directory.write("rig.json", config))) == expected);
}

TEST_CASE("a config file's cookie stays with its node if the command line adds a pool") {
  const TemporaryDirectory directory;
  const std::string path =
      directory.write("rig.json", R"({"rpc-cookie": "/c", "pools": [{"url": "http://node:1"}]})");
  const Options options = parse("-o pool:2 -u w -c " + path);
  CHECK(options.pools.at(0).account.url() == "stratum+tcp://pool:2");
  CHECK(options.pools.at(0).account.cookie_file.empty());
  CHECK(options.pools.at(1).account.cookie_file == "/c");
}

TEST_CASE("seturl gives a node's login to no other server") {
  const auto add_url = [](const std::string& current, std::string_view url) {
    return format_account(cli::resolve_added_account(url, get_first_account("-o " + current)));
  };
  const std::string node = "http://u:secret@node:1";
  CHECK(add_url(node, "stratum+tcp://w@pool:2") == "w:@stratum+tcp://pool:2");
  CHECK(add_url(node, "http://other:1") == ":@http://other:1");
  CHECK(add_url(node, "http://node:2") == ":@http://node:2");
  CHECK(add_url(node, "http://node:1/wallet/b") == "u:secret@http://node:1");
  CHECK(add_url("w:x@pool:2/rig1", "other:3") == "w:x@stratum+tcp://other:3");
}

// The form with a worker and an e-mail address is that of ethminer's POOL_EXAMPLES_ETH.md.
TEST_CASE("a pool URL's host follows the credentials, and its path is appended to the user") {
  const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
      {"-a ethash -o stratum1+tcp://0xab@pool.invalid:9999/rig1/owner@mail.invalid -p x",
       "0xab/rig1/owner@mail.invalid:x@stratum1+tcp://pool.invalid:9999"},
      {"-o stratum+tcp://pool:1/rig1/owner@mail.invalid -u w",
       "w/rig1/owner@mail.invalid:@stratum+tcp://pool:1"},
      {"-o stratum+tcp://w@pool:1/#xnsub", "w:@stratum+tcp://pool:1"},
      {"-o stratum+tcp://me@mail.invalid:p%41@pool:1/rig1/",
       "me@mail.invalid/rig1:p%41@stratum+tcp://pool:1"},
      {"-o stratum+tcp://w@pool --tls", "w:@stratum+ssl://pool:443"},
  }));
  CHECK(format_account(get_first_account(arguments)) == expected);
}

TEST_CASE("a node URL keeps its path and query") {
  const PoolAccount account = get_first_account("-o http://u:p@node:1/a/../rig@other:2?key=a@b");
  CHECK(format_account(account) == "u:p@http://node:1");
  CHECK(account.path == "/a/../rig@other:2?key=a@b");
  CHECK(get_first_account("-o http://node:1?key=k").path == "/?key=k");
}

TEST_CASE("a URL whose host is ambiguous is rejected") {
  const std::string arguments = GENERATE(
      "-o stratum+tcp://wallet/rig1@pool:1", "-o stratum+tcp://w@pool/rig1/me@mail.invalid",
      "-o http://u:12/ab@node:1", "-o http://u:a#b@node:1", "-x socks5://u:12/ab@proxy:1");
  CHECK_THROWS_WITH(parse(arguments), ContainsSubstring("the host is ambiguous"));
}

TEST_CASE("a URL with no scheme is a node if it has a payout address or a cookie") {
  const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
      {"-o a:1", "stratum+tcp://a:1"},
      {"-o w:x@[::1]:1 --tls", "stratum+ssl://[::1]:1"},
      {"-o a:1 --coinbase-addr A", "http://a:1"},
      {"--coinbase-addr A -o a:1 --tls", "https://a:1"},
      {"-o a:1 --rpc-cookie /c", "http://a:1"},
      {"-o a:1 --rpc-cookie /c -o b:2", "stratum+tcp://b:2"},
  }));
  CHECK(parse(arguments).pools.back().account.url() == expected);
  CHECK_THROWS_WITH(parse("-o a:1 --coinbase-addr A -o b:2"),
                    ContainsSubstring("b:2 has no scheme"));
}

TEST_CASE("a pasted wallet is trimmed, and a password is not") {
  const std::string pasted = GENERATE(" w.rig1 ", "w.rig1\r\n", "\ufeffw.rig1\u00a0 \u200b");
  const PoolAccount account =
      cli::configure(cli::read_command_line({"sluice", "-o", "a:1", "-u", pasted, "-p", pasted,
                                             "--coinbase-addr", pasted}))
          .pools.front()
          .account;
  CHECK(account.user == "w.rig1");
  CHECK(account.payout_address == "w.rig1");
  CHECK(account.password == pasted);
}

TEST_CASE("option --no-getwork changes nothing for a pool or for getblocktemplate") {
  CHECK_NOTHROW(get_first_account("--no-getwork -o w@a:1"));
  CHECK_NOTHROW(
      get_first_account("--no-getwork -o a:1 --coinbase-addr 1BitcoinEaterAddressDontSendf59kuE"));
}

}  // namespace sluice::test
