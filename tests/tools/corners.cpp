// sluice_corners [SLUICE'S OPTIONS]: measures externally what the benchmark does not: startup, pool
// switch and shutdown times, and the hash rate with unfavourable pools and options.
#include <csignal>
#include <deque>

#include "algos/registry.hpp"
#include "host/demo/pool.hpp"
#include "host/util/print.hpp"
#include "tests/harness/client.hpp"
#include "tests/harness/wait_until.hpp"
#include "tests/tools/tool.hpp"

namespace sluice::test {
namespace {

/// One algorithm per family, with hashes per share low enough that a fast GPU finds one at once.
constexpr std::array<std::pair<std::string_view, double>, 5> sample_algorithms{
    {{"sha256d", 1e8}, {"x11", 2e6}, {"cn/0", 2000}, {"kawpow", 5e6}, {"etchash", 1e7}}};

demo::Settings make_constant_pool_settings(std::string_view name, double hashes_per_share) {
  const Algorithm* const algorithm = find_algorithm(name);
  demo::Settings settings{.algorithm = algorithm,
                          .hashes_per_share = hashes_per_share,
                          .shares_per_second = std::nullopt,
                          .block_interval = std::nullopt};
  if (algorithm->benchmark_height != 0) settings.first_height = algorithm->benchmark_height;
  return settings;
}

/// Accepts shares without validation, so that its own hashing adds no latency.
class CountingPool {
 public:
  explicit CountingPool(demo::Settings settings)
      : name_(settings.algorithm->name), pool_(add_share_counter(std::move(settings))) {}

  std::string get_pool_options() const {
    return std::format("-o stratum+tcp://{} -u w --pool-algo {}", pool_.endpoint().to_string(),
                       name_);
  }

  u64 get_share_count() const { return share_count_; }

  void wait_for_share() const {
    const u64 initial_count = share_count_;
    if (!wait_until([&] { return share_count_ != initial_count; }))
      throw std::runtime_error("timed out waiting for a share");
  }

 private:
  demo::Settings add_share_counter(demo::Settings settings) {
    settings.intercept = [this](const rpc::Call& call, demo::Session& session) {
      if (!call.method.ends_with("submit")) return false;
      session.send(rpc::reply(call.id, true));
      ++share_count_;
      return true;
    };
    return settings;
  }

  std::string_view name_;
  std::atomic<u64> share_count_{0};
  demo::Pool pool_;
};

void time_start_and_stop(const Arguments& options) {
  for (const auto& [name, hashes_per_share] : sample_algorithms) {
    const CountingPool pool{make_constant_pool_settings(name, hashes_per_share)};
    const Time start = now();
    Process miner{make_sluice_command("-b 0 " + pool.get_pool_options(), options)};
    pool.wait_for_share();
    const Time first_share_time = now();
    miner.signal(SIGTERM);
    miner.exit_code();
    print_to(stdout, "{}: start to first share {:.2f} s, signal to exit {:.2f} s\n", name,
             (first_share_time - start).count(), (now() - first_share_time).count());
  }
}

void time_switches(const Arguments& options) {
  const u16 port = find_free_port();
  std::deque<CountingPool> pools;
  std::string command = std::format("-b {} --api-remote", port);
  for (const auto& [name, hashes_per_share] : sample_algorithms) {
    command +=
        ' ' +
        pools.emplace_back(make_constant_pool_settings(name, hashes_per_share)).get_pool_options();
  }
  const Process miner{make_sluice_command(command, options)};
  pools.front().wait_for_share();
  for (std::size_t from = 0; from < pools.size(); ++from) {
    const std::size_t to = (from + 1) % pools.size();
    const Time start = now();
    query_api(port, std::format("switchpool|{}", to));
    pools[to].wait_for_share();
    print_to(stdout, "{} to {}: switch to first share {:.2f} s\n", sample_algorithms[from].first,
             sample_algorithms[to].first, (now() - start).count());
  }
}

void time_rate(std::string_view description, const demo::Settings& settings,
               std::string_view tool_options, const Arguments& options) {
  constexpr Seconds duration{1.5};
  const u16 port = find_free_port();
  const CountingPool pool{settings};
  const Process miner{make_sluice_command(
      std::format("-N 3 -b {} {} {}", port, tool_options, pool.get_pool_options()), options)};
  pool.wait_for_share();
  const u64 initial_count = pool.get_share_count();
  std::this_thread::sleep_for(duration);
  const double rate =
      1000 * std::stod(parse_api_records(query_api(port, "summary")).at(0).at("KHS"));
  print_to(stdout, "{}, {}: {}, {:.0f} shares a second\n", settings.algorithm->name, description,
           format_rate(rate),
           static_cast<double>(pool.get_share_count() - initial_count) / duration.count());
}

void time_rates(const Arguments& options) {
  const demo::Settings default_settings = make_constant_pool_settings("sha256d", 1e9);
  time_rate("defaults", default_settings, "", options);
  time_rate("low difficulty", make_constant_pool_settings("sha256d", 2e7), "", options);

  // Without version rolling, the extranonce changes most often.
  demo::Settings large = default_settings;
  large.coinbase_size = 20'000;
  large.merkle_branches = 13;
  time_rate("20 KB coinbase, 13 branches", large, "--no-version-rolling", options);
  for (const char* tool_options : {"-t 16", "-i 20", "-i 16"}) {
    time_rate(tool_options, make_constant_pool_settings("sha256d", 1e8), tool_options, options);
  }
  time_rate("low difficulty", make_constant_pool_settings("x11", 3e5), "", options);
  time_rate("-i 16", make_constant_pool_settings("x11", 2e6), "-i 16", options);
  demo::Settings first_epoch = make_constant_pool_settings("kawpow", 3e5);
  first_epoch.first_height = 1;
  time_rate("low difficulty", first_epoch, "", options);
}

void run_measurements(const Arguments& options) {
  time_start_and_stop(options);
  time_switches(options);
  time_rates(options);
}

}  // namespace
}  // namespace sluice::test

int main(int argc, char** argv) {
  return sluice::test::run_tool(argc, argv, sluice::test::run_measurements);
}
