// sluice_storm SECONDS SEED [--algorithms A,B,...] [SLUICE'S OPTIONS]: mines on a pool with random
// faults for each algorithm, and fails on a crash, a hang, a bad share, or growth of the miner's
// memory or descriptors.
#include <algorithm>
#include <csignal>
#include <deque>

#include "algos/registry.hpp"
#include "host/util/errors.hpp"
#include "host/util/print.hpp"
#include "tests/harness/client.hpp"
#include "tests/harness/files.hpp"
#include "tests/tools/faulty_pool.hpp"
#include "tests/tools/tool.hpp"

namespace sluice::test {
namespace {

constexpr double shares_per_second = 40;
constexpr Seconds fault_interval{0.015};
constexpr Seconds share_timeout{30};

// Without a share for this long, no fault is injected until the next one. A table or a batch of
// some algorithms takes longer than the mean interval between two blocks.
constexpr Seconds max_fault_duration_without_share{1};

// ASan's allocator takes longer than a short run to reach its working size, some 30 MiB more.
#ifdef __SANITIZE_ADDRESS__
constexpr bool is_memory_usage_meaningful = false;
#else
constexpr bool is_memory_usage_meaningful = true;
#endif

struct FaultKind {
  std::string_view name;
  double weight;  ///< Low for faults that end the connection, so that the miner mostly mines.
  std::function<bool(FaultyPool&)> inject_fault;
  u64 count = 0;
};

std::vector<FaultKind> make_fault_kinds(u16 api_port) {
  const auto make_proxy_injector = [](FaultInjectionProxy::Fault fault) {
    return [=](FaultyPool& pool) { return pool.inject_fault(fault); };
  };
  return {{"drops", 5, make_proxy_injector(FaultInjectionProxy::Fault::drop)},
          {"half-open sockets", 1.5, make_proxy_injector(FaultInjectionProxy::Fault::half_open)},
          {"partial lines", 250, make_proxy_injector(FaultInjectionProxy::Fault::split)},
          {"merged lines", 150, make_proxy_injector(FaultInjectionProxy::Fault::merge)},
          {"junk lines", 300, &FaultyPool::send_junk},
          {"difficulty changes", 150, &FaultyPool::change_difficulty},
          {"extranonce changes", 100, &FaultyPool::change_extranonce},
          {"new blocks", 35, &FaultyPool::add_block},
          {"redirects", 2, &FaultyPool::send_reconnect},
          {"pool switches", 6,
           [=](FaultyPool&) { return query_api(api_port, "switchpool\n").starts_with("ok|"); }}};
}

/// A resource usage of the miner, sampled once per second.
class Gauge {
 public:
  /// `spike_tolerance` is the additional growth allowed in a short run, where a transient spike can
  /// span a quarter.
  Gauge(std::string_view name, double allowed_growth, double spike_tolerance = 0)
      : name_(name), allowed_growth_(allowed_growth), spike_tolerance_(spike_tolerance) {}

  void add(double reading) { readings_.push_back(reading); }

  /// Compares the minimum of the last quarter of the run with that of the second; the first is
  /// warm-up. A leak raises the minimum, and a burst of junk does not.
  bool report_growth() const {
    const auto get_quarter_minimum = [&](std::size_t quarter) {
      const std::size_t size = readings_.size() / 4;
      return std::ranges::min(std::span{readings_}.subspan(quarter * size, size));
    };
    const double early = get_quarter_minimum(1);
    const double late = get_quarter_minimum(3);
    print_to(stdout, "{}: {:g} early, {:g} late, {:g} at most\n", name_, early, late,
             std::ranges::max(readings_));
    constexpr std::size_t min_long_run_reading_count = 100;
    return late <= early + allowed_growth_ +
                       (readings_.size() < min_long_run_reading_count ? spike_tolerance_ : 0);
  }

 private:
  std::string_view name_;
  double allowed_growth_;
  double spike_tolerance_;
  std::vector<double> readings_;
};

/// Excludes file-backed pages, which the kernel evicts and reloads at any time.
struct ResidentMemory {
  double table_kib = 0;  ///< From `allocate_huge_pages`: light caches and scratchpads.
  double other_kib = 0;
};

ResidentMemory read_resident_memory(const std::filesystem::path& process) {
  const std::string mappings = read_file(process / "smaps");
  ResidentMemory resident;
  double anonymous_kib = 0;
  for (const std::string_view line : split(mappings, '\n')) {
    if (line.starts_with("Anonymous:"))
      anonymous_kib = parse_number<double>(split_words(line).at(1)).value();
    if (line.starts_with("VmFlags:"))  // The flag "hg" is MADV_HUGEPAGE.
      (line.contains(" hg") ? resident.table_kib : resident.other_kib) += anonymous_kib;
  }
  return resident;
}

std::deque<FaultyPool> make_faulty_pools(std::span<const std::string_view> algorithm_names,
                                         u64 seed, std::span<const std::string> options) {
  std::deque<FaultyPool> pools;
  for (const std::string_view name : algorithm_names) {
    const Algorithm* algorithm = find_algorithm(name);
    if (algorithm == nullptr) throw InvalidInputError("unknown algorithm '{}'", name);
    const double hash_rate = measure_hash_rate(
        std::format("-t 2 -a {} --height {}", name, algorithm->known_answer.height), options);
    pools.emplace_back(*algorithm, hash_rate / shares_per_second, ++seed);
  }
  return pools;
}

std::string make_miner_options(u16 api_port, const std::deque<FaultyPool>& pools) {
  std::string options = std::format("-t 2 -u storm -T 2 -R 1 -q -b {} --api-remote", api_port);
  for (const FaultyPool& pool : pools) {
    options += std::format(" -o stratum+tcp://127.0.0.1:{} --pool-algo {}", pool.port(),
                           pool.get_algorithm_name());
  }
  return options;
}

class StressTest {
 public:
  StressTest(u64 seed, std::span<const std::string_view> algorithm_names,
             std::span<const std::string> options)
      : random_(seed),
        pools_(make_faulty_pools(algorithm_names, seed, options)),
        miner_(make_sluice_command(make_miner_options(api_port_, pools_), options)) {}

  /// Mines on each pool once, so that an algorithm's first use does not count as growth.
  void warm_up() {
    if (!miner_.wait_for_stdout("accepted: ")) fail("the miner did not start");
    for (std::size_t index = 1; index < pools_.size(); ++index) {
      query_api(api_port_, std::format("switchpool|{}\n", index));
      const Time deadline = now() + share_timeout;
      while (pools_[index].pool_stats().accepted == 0) {
        if (now() > deadline) fail(std::format("pool {} got no share within share_timeout", index));
        pools_[index].send_job();
        std::this_thread::sleep_for(Seconds{0.25});
      }
    }
  }

  void inject_faults(Seconds duration) {
    std::vector<double> weights(kinds_.size());
    std::ranges::transform(kinds_, weights.begin(), &FaultKind::weight);
    std::discrete_distribution<std::size_t> kind_distribution{weights.begin(), weights.end()};

    const Time start = now();
    for (int second = 1; second <= duration.count(); ++second) {
      while (now() < start + Seconds(second)) {
        if (get_time_since_last_share() < max_fault_duration_without_share)
          inject_fault(kinds_[kind_distribution(random_)]);
        std::this_thread::sleep_for(fault_interval);
      }
      check_miner_health();
      for (FaultyPool& pool : pools_) pool.send_job();
    }
  }

  void validate() {
    const Fields last = parse_api_records(query_api(api_port_, "summary")).at(0);
    miner_.signal(SIGTERM);
    const Time signalled = now();
    const int code = miner_.exit_code();
    const Seconds shutdown_duration = now() - signalled;

    u64 fault_count = 0;
    for (const FaultKind& kind : kinds_) {
      print_to(stdout, "{:8} {}\n", kind.count, kind.name);
      fault_count += kind.count;
    }
    print_to(stdout, "{:8} faults in all\n", fault_count);
    for (FaultyPool& pool : pools_) {
      const demo::DemoPoolStats stats = pool.pool_stats();
      print_to(stdout, "{}: {} logins; {} shares accepted, {} invalid, {} duplicate, {} stale\n",
               pool.get_algorithm_name(), stats.logins, stats.accepted, stats.invalid,
               stats.duplicate, stats.stale);
    }
    print_to(stdout, "The miner saw {} rejected\n", last.at("REJ"));
    print_to(stdout, "SIGTERM ended it in {:.3f} s\n", shutdown_duration.count());
    if (is_memory_usage_meaningful && !memory_.report_growth())
      fail("the miner's memory usage grew");
    if (is_memory_usage_meaningful && !table_memory_.report_growth())
      fail("the miner's table memory grew");
    if (!descriptors_.report_growth()) fail("the miner's descriptor count grew");
    if (sum_pool_stat(&demo::DemoPoolStats::invalid) +
            sum_pool_stat(&demo::DemoPoolStats::duplicate) !=
        0)
      fail("a share was invalid or a duplicate");
    if (code != static_cast<int>(ExitCode::interrupted) || !miner_.err().empty())
      fail("the miner's exit code is not 7, or it wrote to stderr");
  }

 private:
  void inject_fault(FaultKind& kind) {
    const std::size_t first = random_() % pools_.size();
    for (std::size_t offset = 0; offset < pools_.size(); ++offset) {
      if (!kind.inject_fault(pools_[(first + offset) % pools_.size()])) continue;
      ++kind.count;
      return;
    }
  }

  Seconds get_time_since_last_share() {
    const u64 accepted = sum_pool_stat(&demo::DemoPoolStats::accepted);
    if (std::exchange(accepted_, accepted) != accepted) last_share_time_ = now();
    return now() - last_share_time_;
  }

  void check_miner_health() {
    if (!miner_.is_running()) fail("the miner has exited");
    if (!query_api(api_port_, "threads").starts_with("GPU="))
      fail("the API did not respond to 'threads'");
    if (get_time_since_last_share() > share_timeout)
      fail("no share was accepted within share_timeout");

    const std::filesystem::path process = std::format("/proc/{}", miner_.id());
    const ResidentMemory resident = read_resident_memory(process);
    memory_.add(resident.other_kib);
    table_memory_.add(resident.table_kib);
    descriptors_.add(static_cast<double>(
        std::distance(std::filesystem::directory_iterator{process / "fd"}, {})));
  }

  u64 sum_pool_stat(u64 demo::DemoPoolStats::* count) {
    u64 sum = 0;
    for (FaultyPool& pool : pools_) sum += pool.pool_stats().*count;
    return sum;
  }

  [[noreturn]] void fail(std::string_view reason) const {
    constexpr std::size_t log_tail_size = 3000;
    const std::string log = miner_.out();
    throw InvalidInputError("the miner's log ends:\n{}{}\nCause: {}",
                            log.substr(log.size() - std::min(log_tail_size, log.size())),
                            miner_.err(), reason);
  }

  std::mt19937_64 random_;
  u16 api_port_ = find_free_port();
  std::vector<FaultKind> kinds_ = make_fault_kinds(api_port_);
  std::deque<FaultyPool> pools_;
  Process miner_;
  u64 accepted_ = 0;
  Time last_share_time_ = now();

  // The tolerances cover a line buffer at its maximum size and a second pool connection.
  Gauge memory_{"Private resident KiB", 6144, 12288};
  // The miner keeps the last three light caches, which differ in size.
  Gauge table_memory_{"Table KiB", 131072};
  Gauge descriptors_{"Descriptors", 4};
};

void run_stress_test(const Arguments& arguments) {
  const auto parse_argument = [&](std::size_t index) {
    return index < arguments.size() ? parse_number<u64>(arguments[index]) : std::nullopt;
  };
  const bool has_algorithms = arguments.size() > 3 && arguments[2] == "--algorithms";
  const std::vector<std::string_view> algorithms =
      split(has_algorithms ? std::string_view{arguments[3]} : "sha256d,sha256t", ',');
  if (parse_argument(0) < 4U || !parse_argument(1) || algorithms.size() < 2) {
    throw InvalidInputError(
        "usage: SECONDS SEED [--algorithms A,B,...] [SLUICE'S OPTIONS]; at least 4 s");
  }
  StressTest stress_test{*parse_argument(1), algorithms,
                         std::span{arguments}.subspan(has_algorithms ? 4 : 2)};
  stress_test.warm_up();
  stress_test.inject_faults(Seconds(*parse_argument(0)));
  stress_test.validate();
}

}  // namespace
}  // namespace sluice::test

int main(int argc, char** argv) {
  return sluice::test::run_tool(argc, argv, sluice::test::run_stress_test);
}
