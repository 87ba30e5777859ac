// Checks each installed support file with the tool that consumes it.
#include "algos/registry.hpp"
#include "host/cli/configure.hpp"
#include "host/util/strings.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

std::string capture_output(std::vector<std::string> words) {
  Process process{std::move(words)};
  CHECK(process.exit_code() == 0);
  CHECK(process.err().empty());
  return process.out();
}

/// Returns bash's completions at the end of `line`.
std::string get_completions(const std::string& line) {
  constexpr const char* script = R"(
    source /usr/share/bash-completion/bash_completion
    source "$0"
    COMP_LINE=$1 COMP_POINT=${#1}
    IFS=' ' read -ra COMP_WORDS <<<"${1/=/ = }"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    compopt() { :; }  # The real one works only under readline.
    _sluice sluice
    echo -n "${COMPREPLY[*]}")";
  return capture_output({"bash", "-c", script, get_sibling_path("packaging/sluice.bash"), line});
}

}  // namespace

TEST_CASE("the manual page is valid and lists every option and algorithm") {
  const std::string page = get_sibling_path("packaging/sluice.1");
  // The page has no date, for reproducible builds, so only errors are checked.
  CHECK(capture_output({"mandoc", "-T", "lint", "-W", "error", page}).empty());

  const std::string text =
      capture_output({"bash", "-c", R"(mandoc "$0" | sed 's/.\x08//g')", page});
  for (const cli::Option* option : cli::get_all_options()) {
    CHECK_THAT(text, ContainsSubstring(std::format("--{}", option->name)));
  }
  for (const Algorithm* algorithm : get_registry()) {
    CHECK_THAT(text, ContainsSubstring(std::string{algorithm->name}));
  }
}

TEST_CASE("bash completes options and the algorithms and files that they take") {
  CHECK(get_completions("sluice --list-a") == "--list-algos");
  CHECK(get_completions("sluice -q --cpu --api-mcast-p") == "--api-mcast-port");
  CHECK(get_completions("sluice -a cn/gp") == "cn/gpu");
  CHECK(get_completions("sluice --pool-algo=cn/gp") == "cn/gpu");
  CHECK(get_completions("sluice -c " SLUICE_SOURCE_DIR "/LIC") == SLUICE_SOURCE_DIR "/LICENSE");
  CHECK(get_completions("sluice -p --l").empty());
  CHECK(get_completions("sluice --texture").empty());
}

TEST_CASE("the example config is read without a warning") {
  const Options options = cli::configure(
      cli::read_command_line({"sluice", "-c", SLUICE_SOURCE_DIR "/packaging/sluice.json"}));
  CHECK(options.warnings.empty());
  CHECK(options.pools.size() == 2);
}

}  // namespace sluice::test
