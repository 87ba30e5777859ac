// Tests against third-party servers (stunnel, microsocks, tinyproxy), with OpenSSL certificates.
#include "host/util/strings.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/fake_node.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

std::string run_shell_script(const std::string& script) {
  Process shell{std::vector<std::string>{"sh", "-ec", script}};
  if (shell.exit_code() != 0) throw std::runtime_error(shell.err());
  return std::string{trim(shell.out())};
}

/// Mines until one share is accepted, with a single attempt. Returns the log and the exit code.
std::string try_mining(const std::string& arguments, const std::string& environment = "") {
  Program miner{"-a sha256d -u w --cpu=1 -b 0 -r 0 --shares-limit 1 " + arguments, environment};
  const int code = miner.exit_code();
  return std::format("{}{}exit {}", miner.out(), miner.err(), code);
}

auto logs_and_exits(const std::string& line, int code) {
  const auto matches = [=](const std::string& log) {
    return log.contains(line) && log.ends_with(std::format("exit {}", code));
  };
  return Catch::Matchers::Predicate<std::string>(
      matches, std::format("logs '{}' and exits with {}", line, code));
}

auto mines_successfully() { return logs_and_exits("accepted: 1/1", 0); }
auto fails_with(const std::string& reason) { return logs_and_exits(reason, 2); }

/// The demo pool behind TLS. Only a client that requests "localhost" by SNI gets that name's
/// certificate; any other gets a self-signed one.
struct TlsPool {
  TlsPool() {
    run_shell_script(
        std::format("cd {}; new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
                    "-nodes -days 1'\n"
                    "$new -subj /CN=authority -keyout ca.key -out ca.pem\n"
                    "$new -subj /CN=stranger -keyout own.key -out own.pem\n"
                    "$new -subj /CN=localhost -addext subjectAltName=DNS:localhost -CA ca.pem "
                    "-CAkey ca.key \\\n"
                    "  -keyout named.key -out named.pem\n"
                    "mkdir store; cp ca.pem store; openssl rehash store",
                    directory / ""));
    const std::string config = std::format(
        "foreground = yes\npid =\nsyslog = no\n"
        "[any]\naccept = 127.0.0.1:{0}\nconnect = {1}\ncert = {2}own.pem\nkey = {2}own.key\n"
        "[named]\nsni = any:localhost\nconnect = {1}\ncert = {2}named.pem\nkey = {2}named.key\n"
        "[node]\naccept = 127.0.0.1:{3}\nconnect = 127.0.0.1:{4}\ncert = {2}named.pem\n"
        "key = {2}named.key\n",
        port, pool.endpoint().to_string(), directory / "", node_port, node.port());
    stunnel.emplace("stunnel4 " + directory.write("stunnel.conf", config), node_port);
  }

  std::string make_url_option(std::string_view host, std::string_view scheme = "ssl") const {
    return std::format("-o stratum+{}://{}:{} ", scheme, host, port);
  }

  std::string get_fingerprint(std::string_view name) const {
    const std::string line =
        run_shell_script("openssl x509 -noout -fingerprint -sha256 -in " + (directory / name));
    return line.substr(line.find('=') + 1);
  }

  std::string get_key_pin(std::string_view name) const {
    return "sha256//" +
           run_shell_script(
               "openssl x509 -pubkey -noout -in " + (directory / name) +
               " | openssl pkey -pubin -outform der | openssl sha256 -binary | openssl base64");
  }

  TemporaryDirectory directory;
  demo::Pool pool{fixed_difficulty_pool()};
  FakeNode node;
  u16 port = find_free_port();
  u16 node_port = find_free_port();
  std::optional<Daemon> stunnel;
};

}  // namespace

TEST_CASE_METHOD(TlsPool, "a pool's certificate and name are verified") {
  const std::string trusted = "--cert " + (directory / "ca.pem");
  CHECK_THAT(try_mining(make_url_option("localhost")),
             fails_with("unable to get local issuer certificate"));
  CHECK_THAT(try_mining(make_url_option("127.0.0.1")), fails_with("self-signed certificate"));
  CHECK_THAT(try_mining(make_url_option("127.0.0.1") + "--cert " + (directory / "own.pem")),
             fails_with("host name '127.0.0.1'"));
  CHECK(pool.pool_stats().logins == 0);

  for (const char* scheme : {"ssl", "tls", "tcps"})
    CHECK_THAT(try_mining(make_url_option("localhost", scheme) + trusted), mines_successfully());
  CHECK_THAT(try_mining(make_url_option("localhost"), "SSL_CERT_FILE=" + (directory / "ca.pem")),
             mines_successfully());
  CHECK_THAT(try_mining(make_url_option("localhost"), "SSL_CERT_DIR=" + (directory / "store")),
             mines_successfully());
}

TEST_CASE_METHOD(TlsPool, "a pin accepts its certificate and no other") {
  const std::string pinned = make_url_option("127.0.0.1") + "--pool-pin ";
  CHECK_THAT(try_mining(pinned + get_fingerprint("named.pem")),
             fails_with("is not the pinned one"));
  CHECK_THAT(try_mining(pinned + get_key_pin("named.pem")),
             fails_with("does not match pinned public key"));
  CHECK_THAT(
      try_mining(make_url_option("127.0.0.1", "tcp") + "--pool-pin " + get_key_pin("own.pem")),
      ContainsSubstring("is not a stratum+ssl:// URL"));
  CHECK(pool.pool_stats().logins == 0);

  CHECK_THAT(try_mining(pinned + get_fingerprint("own.pem")), mines_successfully());
  CHECK_THAT(try_mining(pinned + get_key_pin("own.pem")), mines_successfully());
}

TEST_CASE_METHOD(TlsPool, "a node gets no request until its certificate is verified") {
  const std::string solo =
      std::format("-o https://localhost:{} --coinbase-addr {} ", node_port, test_address);
  CHECK_THAT(try_mining(solo), fails_with("unable to get local issuer certificate"));
  CHECK_THAT(try_mining(solo + "--pool-pin " + get_fingerprint("own.pem")),
             fails_with("is not the pinned one"));
  CHECK(node.requests("getmininginfo").empty());

  CHECK_THAT(try_mining(solo + "--cert " + (directory / "ca.pem")), mines_successfully());
  CHECK_THAT(try_mining(solo + "--pool-pin " + get_fingerprint("named.pem")), mines_successfully());
  CHECK_THAT(try_mining(solo + "--pool-pin " + get_key_pin("named.pem")), mines_successfully());
}

TEST_CASE_METHOD(TlsPool, "a redirect never drops from TLS to plain text") {
  demo::Pool plain{fixed_difficulty_pool()};
  const Program miner{"-a sha256d -u w --cpu=1 -b 0 -R 1 " + make_url_option("localhost") +
                      "--cert " + (directory / "ca.pem")};
  REQUIRE(wait_for_pool_shares(pool, 1));
  send_raw(
      pool,
      rpc::call({}, "client.reconnect", Json::array({"", plain.endpoint().port})).dump() + '\n');
  CHECK(wait_until([&] { return pool.pool_stats().logins == 2; }));
  CHECK_THAT(miner.out(), ContainsSubstring("Stratum connection failed"));
  CHECK(plain.pool_stats().logins == 0);
}

TEST_CASE_METHOD(TlsPool,
                 "plain and TLS pools and nodes are mined through SOCKS5 and HTTP proxies") {
  // The proxies connect from 127.0.0.2, so the source address shows whether a proxy was used.
  const u16 proxy_port = find_free_port();
  const bool socks = GENERATE(true, false);
  const std::string config =
      std::format("Port {}\nListen 127.0.0.1\nBind 127.0.0.2\nBasicAuth me hunter2\n", proxy_port);
  std::optional<Daemon> proxy;
  proxy.emplace(
      socks ? std::format("microsocks -i 127.0.0.1 -p {} -b 127.0.0.2 -u me -P hunter2", proxy_port)
            : "tinyproxy -d -c " + directory.write("tinyproxy.conf", config),
      proxy_port);
  const auto make_proxy_url = [&](std::string_view password) {
    return std::format("{}me:{}@127.0.0.1:{} ", socks ? "socks5://" : "", password, proxy_port);
  };

  std::atomic<u32> peer = 0;
  demo::Settings settings = fixed_difficulty_pool();
  settings.intercept = [&](const rpc::Call&, demo::Session& session) {
    peer = session.socket().peer().bits;
    return false;
  };
  const demo::Pool plain{settings};
  const auto get_source_address = [&](const std::string& arguments,
                                      const std::string& environment) {
    CHECK_THAT(try_mining("-D -P -o " + get_pool_url(plain) + ' ' + arguments, environment),
               mines_successfully() && !ContainsSubstring("hunter2"));
    return Ipv4{peer.exchange(0)}.to_string();
  };
  CHECK(get_source_address("-x " + make_proxy_url("hunter2"), "no_proxy=127.0.0.1") == "127.0.0.2");
  CHECK(get_source_address("", "no_proxy= NO_PROXY= all_proxy=" + make_proxy_url("hunter2")) ==
        "127.0.0.2");
  CHECK(get_source_address("", "no_proxy= NO_PROXY= http_proxy=" + make_proxy_url("hunter2")) ==
        "127.0.0.1");

  const std::string tls =
      make_url_option("127.0.0.1") + "--pool-pin " + get_fingerprint("own.pem") + " -x ";
  CHECK_THAT(try_mining(tls + make_proxy_url("hunter2")), mines_successfully());
  CHECK_THAT(try_mining(tls + make_proxy_url("hunter3")),
             fails_with("connection failed") && !ContainsSubstring("hunter3"));
  const std::string solo = std::format("-o {} --coinbase-addr {} -x ", node.url(), test_address);
  CHECK_THAT(try_mining(solo + make_proxy_url("hunter2")), mines_successfully());
  proxy.reset();
  CHECK_THAT(try_mining(solo + make_proxy_url("hunter2")), fails_with("No work from"));
  CHECK_THAT(try_mining(tls + make_proxy_url("hunter2")), fails_with("connection failed"));
}

}  // namespace sluice::test
