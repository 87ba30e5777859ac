#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <future>

#include "host/util/descriptor.hpp"
#include "tests/host/program.hpp"
#include "tests/support/catch.hpp"

namespace sluice::test {
namespace {

/// A named pipe whose buffer is full, so that a write to it blocks.
class FullPipe {
 public:
  FullPipe() {
    while (write(descriptor_.get(), "x", 1) == 1) {
    }
  }

  const std::string& get_path() const { return path_; }

 private:
  static int open_pipe(const std::string& path) {
    check_system_call(mkfifo(path.c_str(), 0600), "mkfifo");
    return check_system_call(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), "open");
  }

  TemporaryDirectory directory_;
  std::string path_ = directory_ / "pipe";
  Descriptor descriptor_{open_pipe(path_)};
};

std::string make_mining_command(const demo::Pool& pool) {
  return std::format("{} --cpu=1 -a sha256d -b 0 -u w -o {}", get_sibling_path("sluice"),
                     get_pool_url(pool));
}

}  // namespace

TEST_CASE("a blocked console drops routine lines past the limit and counts them", "[threads]") {
  constexpr std::size_t line_count = 10'000;
  const TemporaryDirectory directory;
  std::promise<void> unblock;
  std::vector<std::string> lines;
  const Log log{{.file = directory / "log"},
                [&, unblocked = unblock.get_future().share()](LogLevel, std::string_view line) {
                  unblocked.wait();
                  lines.emplace_back(line);
                }};
  {
    const Log::WriterThreads writers{log};
    for (std::size_t index = 0; index < line_count; ++index) log(LogLevel::info, "{:1000}", index);
    log.write(LogLevel::error, "last");
    CHECK(wait_until([&] { return read_file(directory / "log").ends_with("last\n"); }));
    unblock.set_value();
  }
  REQUIRE(lines.size() > 1000);
  const std::size_t written_count = lines.size() - 2;
  CHECK(written_count * 1000 <= OutputQueue::max_queued_bytes);
  CHECK(lines[written_count - 1] == std::format("{:1000}", written_count - 1));
  CHECK_THAT(lines[written_count],
             StartsWith(std::format("{} log lines were dropped", line_count - written_count)));
  CHECK(lines.back() == "last");
}

TEST_CASE("a blocked output drops priority writes at twice the limit", "[threads]") {
  constexpr std::size_t post_count = 20;
  std::promise<void> unblock;
  const std::shared_future unblocked = unblock.get_future().share();
  std::size_t write_count = 0;
  std::size_t drop_count = 0;
  OutputQueue queue{[&](std::size_t count) { drop_count += count; }};
  const auto post_mebibyte = [&] {
    queue.post(1 << 20, /*has_priority=*/true, [&] {
      unblocked.wait();
      ++write_count;
    });
  };
  queue.start_thread();
  for (std::size_t index = 0; index < post_count; ++index) post_mebibyte();
  unblock.set_value();
  queue.flush();
  CHECK(write_count == 8);
  CHECK(drop_count == post_count - 8);

  post_mebibyte();
  queue.stop_thread();
  CHECK(write_count == 9);
}

TEST_CASE("shares are submitted and SIGTERM works while an output is blocked") {
  const FullPipe pipe;
  demo::Pool pool{fixed_difficulty_pool()};
  const std::string redirection = GENERATE(">", "--log-file ");
  Process miner{
      {"sh", "-c",
       std::format("exec {} {}{}", make_mining_command(pool), redirection, pipe.get_path())}};
  CHECK(wait_for_pool_shares(pool, 20));
  if (redirection != ">") CHECK(miner.wait_for_stdout("accepted: 20/20"));
  miner.signal(SIGTERM);
  CHECK(miner.exit_code() == 7);
}

TEST_CASE("a failing log file gives one warning and mining continues") {
  const TemporaryDirectory directory;
  directory.write("log", std::string(1 << 20, 'x'));
  const demo::Pool pool{fixed_difficulty_pool()};
  const bool is_disk_full = GENERATE(true, false);
  const std::string path = is_disk_full ? "/dev/full" : directory / "log";
  const Process miner{
      {"sh", "-c",
       std::format("ulimit -f 1024; exec {} --log-file {}", make_mining_command(pool), path)}};
  REQUIRE(miner.wait_for_stdout("accepted: 20/20"));
  const std::string output = miner.out();
  CHECK_THAT(output,
             ContainsSubstring(path + (is_disk_full ? ": No space left" : ": File too large")));
  CHECK(output.find("--log-file") == output.rfind("--log-file"));
}

}  // namespace sluice::test
