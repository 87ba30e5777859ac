// Passwords and tokens stay out of the process list, error messages, the log and the API.
#include "tests/harness/fake_node.hpp"
#include "tests/harness/web.hpp"
#include "tests/host/parse.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {

TEST_CASE("each spelling of a secret argument is masked") {
  const auto [arguments, expected] = GENERATE(table<std::string, std::string>({
      {"-u w -p abc -qpabc --pa=abc -O w:abc", "-u w -p *** -qp*** --pa=*** -O *****"},
      {"-o stratum+tcp://w:abc@a:1 --url=a:1", "-o stratum+tcp://*****@a:1 --url=a:1"},
      {"-ohttps://a/abc -o http://a?abc", "-ohttps://a/*** -o http://a?***"},
      {"-o http://u:a/b@c:1", "-o http://*********"},
      {"-x u:abc@a:1 -c https://a/abc -c /etc/rig.json",
       "-x *****@a:1 -c https://a/*** -c /etc/rig.json"},
      {"-p ab cd -- ef", "-p ** ** -- **"},
      {"-n -p abc", "-n ** ***"},
  }));
  CHECK(join_strings(cli::read_command_line(split_words("sluice " + arguments)).masked_arguments,
                     " ") == "sluice " + expected);
}

TEST_CASE("a stray argument is named by its position") {
  CHECK(parse("-p two hunter2 -q").warnings ==
        std::vector<std::string>{"ignored stray argument number 3, after -p/--pass"});
}

TEST_CASE("no error message repeats a secret") {
  for (const char* arguments :
       {"-d u:hunter2@a", "--passhunter2", "--pass:hunter2", "--password=hunter2", "--rpc:hunter2",
        "-p --hunter2", "-pass=hunter2", "-O hunter2", "-o http://u:hunter2@",
        "-o http://u:hunter2", "-x u:hunter2@x@127.0.0.1:1", "-c u:hunter2@127.0.0.1:1/rig",
        "-c http://u:hunter2/x@127.0.0.1:1"}) {
    CHECK_THROWS_WITH(parse(arguments), !ContainsSubstring("hunter2"));
  }
  for (const cli::Option* option : cli::get_all_options()) {
    for (const char* value : {"http://u:hunter2@a:1", "1 -p hunter2"}) {
      try {
        Options options;
        cli::Setting{option, value, option->format_names()}.apply_to(options);
      } catch (const InvalidInputError& error) {
        CHECK_THAT(error.what(), !ContainsSubstring("hunter2"));
      }
    }
  }
}

TEST_CASE("a node's password and token reach only the node", "[threads]") {
  const FakeNode node;
  const TemporaryDirectory directory;
  const u16 api_port = find_free_port();
  const Program miner{
      std::format("-a sha256d --cpu=1 -D -b {} -o {}/hunter2/ -O me:hunter2 --coinbase-addr {}",
                  api_port, node.url(), test_address),
      "XDG_STATE_HOME=" + (directory / "")};
  REQUIRE(miner.wait_for_stdout("accepted: 1/1"));
  CHECK_THAT(node.requests("submitblock").at(0).head,
             StartsWith("POST /hunter2/ ") && ContainsSubstring("Basic bWU6aHVudGVyMg=="));
  CHECK_THAT(read_file(std::format("/proc/{}/cmdline", miner.id())),
             ContainsSubstring(node.url()) && !ContainsSubstring("hunter2"));
  CHECK_THAT(miner.out(), ContainsSubstring(node.url()) && !ContainsSubstring("hunter2"));
  for (const char* path : {"/pool", "/status.json", "/metrics"}) {
    CHECK_THAT(query_api(api_port, make_http_get(path)),
               ContainsSubstring("127.0.0.1") && !ContainsSubstring("hunter2"));
  }
}

}  // namespace sluice::test
