#include "host/api/access.hpp"
#include "host/api/browser.hpp"
#include "tests/host/parse.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {

TEST_CASE("the API is on loopback and read-only by default") {
  const auto [arguments, expected_address, client, expected_access] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"", "127.0.0.1:4068", "127.0.0.1", "read"},
          {"-b 5000", "127.0.0.1:5000", "10.0.0.9", "none"},
          {"-b :5000 --api-remote", "127.0.0.1:5000", "127.0.0.1", "control"},
          {"-b 0.0.0.0", "0.0.0.0:4068", "10.0.0.9", "read"},
          {"-b 10.0.0.1:1 --api-remote", "10.0.0.1:1", "10.0.0.9", "control"},
          {"--api-allow 0/0", "0.0.0.0:4068", "10.0.0.9", "read"},
          {"--api-allow W:0.0.0.0 -b 127.0.0.1", "127.0.0.1:4068", "127.0.0.1", "control"},
          {"--api-allow 10.0.16/20", "127.0.0.1:4068", "10.0.31.255", "read"},
          {"--api-allow 10.0.16/20", "127.0.0.1:4068", "10.0.32.0", "none"},
          {"--api-allow 10.0.16/20", "127.0.0.1:4068", "127.0.0.1", "none"},
          {"--api-allow 10.0.0.9,w:10/8", "127.0.0.1:4068", "10.0.0.9", "read"},
          {"--api-allow 10.0.0.9,w:10/8", "127.0.0.1:4068", "10.0.0.8", "control"},
          {"--api-remote --api-allow R:10.0.0.9,10/8", "127.0.0.1:4068", "10.0.0.9", "read"},
          {"--api-remote --api-allow 10/8", "127.0.0.1:4068", "11.0.0.9", "none"},
          {"--api-allow A:10/8 --api-groups A:*:quit", "127.0.0.1:4068", "10.0.0.9", "control"},
      }));
  CAPTURE(arguments, client);
  const api::Settings settings = parse(arguments).api;
  CHECK(std::format("{}:{}", api::get_bind_address(settings).to_string(), settings.port) ==
        expected_address);
  const api::CommandSet allowed = api::get_allowed_commands(settings, Ipv4::parse(client).value());
  CHECK(allowed.contains("summary") == (expected_access != "none"));
  CHECK(allowed.contains("quit") == (expected_access == "control"));
}

TEST_CASE("a request's source is classified by its headers") {
  using api::RequestSource;
  const auto [headers, source] = GENERATE(table<std::string, RequestSource>({
      {"Host: 10.0.0.1:4068\nUser-Agent: curl/8", RequestSource::user},
      {"Host: localhost:4068\nUser-Agent: Mozilla/5.0\nSec-Fetch-Site: none", RequestSource::user},
      {"Host: rig1:4068\nUser-Agent: Mozilla/5.0\nOrigin: http://rig1:4068", RequestSource::user},
      {"Host: rig1.lan\nUser-Agent: Mozilla/5.0\nReferer: http://rig1.lan/", RequestSource::user},
      {"Host: 10.0.0.1:4068\nUser-Agent: Mozilla/5.0", RequestSource::unknown_page},
      {"Host: 127.0.0.1:4068\nSec-Fetch-Site: cross-site", RequestSource::cross_site_page},
      {"Host: 127.0.0.1:4068\nSec-Fetch-Site: same-site", RequestSource::cross_site_page},
      {"Host: 127.0.0.1:4068\nORIGIN: http://127.0.0.1:8080", RequestSource::cross_site_page},
      {"Host: 127.0.0.1:4068\nOrigin: null", RequestSource::cross_site_page},
      {"Host: rig1\nReferer: http://rig1.site.example/", RequestSource::cross_site_page},
      {"Host: site.example:4068\nOrigin: http://site.example:4068", RequestSource::cross_site_page},
  }));
  CAPTURE(headers);
  CHECK(api::classify_sender(
            api::read_request("GET /quit HTTP/1.1\n" + headers + "\n\n").http.value(), {}) ==
        source);
}

TEST_CASE("a request whose response another site could read is refused") {
  const std::string upgrade = "Sec-WebSocket-Key: a2V5\nHost: 127.0.0.1:4068\n";
  const std::string public_host = "Host: Rig.example:4068\n";
  const auto [arguments, headers,
              expected_option] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"", upgrade, ""},
      {"", upgrade + "Origin: http://127.0.0.1:4068", ""},
      {"", upgrade + "Origin: http://127.0.0.1:8080", "--api-origins"},
      {"", upgrade + "Origin: https://site.example", "--api-origins"},
      {"", upgrade + "Origin: null", "--api-origins"},
      {"--api-origins null", upgrade + "Origin: null", ""},
      {"--api-origins https://Site.example/", upgrade + "Origin: https://site.example", ""},
      {"--api-origins https://site.example", upgrade + "Origin: https://site.example.test",
       "--api-origins"},
      {"", public_host + "Sec-WebSocket-Key: a2V5\nOrigin: http://rig.example:4068", "--api-hosts"},
      {"", public_host, "--api-hosts"},
      {"-b 0.0.0.0", public_host + "User-Agent: Prometheus/3.0", ""},
      {"-b 0.0.0.0", public_host + "User-Agent: Mozilla/5.0", "--api-hosts"},
      {"-b 0.0.0.0", public_host + "User-Agent: x\nAccept-Language:", "--api-hosts"},
      {"--api-hosts rig.EXAMPLE", public_host + "User-Agent: Mozilla/5.0", ""},
  }));
  CAPTURE(arguments, headers);
  const api::HttpHead http =
      api::read_request("GET /summary HTTP/1.1\n" + headers + "\n\n").http.value();
  const auto error = api::find_cross_site_error(http, parse(arguments).api);
  CHECK(error.has_value() == !expected_option.empty());
  CHECK(error.value_or("").contains(expected_option));
}

}  // namespace sluice::test
