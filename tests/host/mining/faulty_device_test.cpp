// Tests the miner's handling of faulty devices.
#include "tests/support/catch.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/rig.hpp"

namespace sluice::test {
namespace {

using FaultInjector = std::function<void(SearchResult&)>;

/// Applies `injector` to the result of every batch after the first `valid_batch_count`.
class FaultySearcher final : public Searcher {
 public:
  FaultySearcher(std::unique_ptr<Searcher> delegate, int valid_batch_count, FaultInjector injector)
      : delegate_(std::move(delegate)),
        valid_batch_count_(valid_batch_count),
        injector_(std::move(injector)) {}

  u64 batch_hashes() const override { return delegate_->batch_hashes(); }
  std::size_t depth() const override { return delegate_->depth(); }
  void begin(const Work& work, std::stop_token stop) override { delegate_->begin(work, stop); }

  SearchResult finish() override {
    SearchResult result = delegate_->finish();
    if (--valid_batch_count_ < 0) injector_(result);
    return result;
  }

 private:
  std::unique_ptr<Searcher> delegate_;
  int valid_batch_count_;
  FaultInjector injector_;
};

constexpr int self_test_batch_count = 2;

Device make_faulty_device(int valid_batch_count, const FaultInjector& injector) {
  return {"GPU #7", "Faulty", [=](const Algorithm& algorithm, const LaunchOptions&) {
            return std::make_unique<FaultySearcher>(
                Rig::make_default_devices(1).front().make_searcher(algorithm), valid_batch_count,
                injector);
          }};
}

/// Passes its self-test, but lacks the memory for any job with a nonzero height.
class LowMemorySearcher final : public Searcher {
 public:
  explicit LowMemorySearcher(const Algorithm& algorithm)
      : delegate_(Rig::make_default_devices(1).front().make_searcher(algorithm)) {}

  u64 batch_hashes() const override { return delegate_->batch_hashes(); }
  std::size_t depth() const override { return delegate_->depth(); }
  void begin(const Work& work, std::stop_token stop) override { delegate_->begin(work, stop); }
  SearchResult finish() override { return delegate_->finish(); }
  bool is_ready_for(const Input& input) const override { return input.height == 0; }

  void prepare_epoch(const Input& /*input*/, const ProgressCallback& /*progress*/) override {
    throw InsufficientMemoryError("out of memory");
  }

 private:
  std::unique_ptr<Searcher> delegate_;
};

Device make_low_memory_device() {
  return {"GPU #4", "Small", [](const Algorithm& algorithm, const LaunchOptions&) {
            return std::make_unique<LowMemorySearcher>(algorithm);
          }};
}

void corrupt_nonces(SearchResult& result) {
  for (Candidate& solution : result.solutions) solution.nonce ^= 0x100;
}

[[noreturn]] void throw_launch_error(SearchResult& /*result*/) {
  throw std::runtime_error("launch failed");
}

}  // namespace

TEST_CASE("a device that fails its self-test gets no work", "[threads]") {
  demo::Pool pool{fixed_difficulty_pool()};
  const Device broken = make_faulty_device(GENERATE(0, 1), corrupt_nonces);
  CHECK_THROWS_AS(Rig(make_client_settings(pool.endpoint()), {broken}), FatalError);
  CHECK(pool.pool_stats().logins == 0);
}

TEST_CASE("an invalid result is never submitted", "[threads]") {
  demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint()),
          {make_faulty_device(self_test_batch_count, corrupt_nonces)}};
  REQUIRE(wait_until([&] { return rig.log().count("does not validate on CPU!") >= 3; }));
  rig.stop();
  CHECK(rig.log().has("GPU #7: result for "));
  CHECK(pool.pool_stats().accepted + pool.pool_stats().invalid == 0);
}

TEST_CASE("a device that fails at startup is logged and the others continue", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint()),
          {make_faulty_device(0, throw_launch_error), Rig::make_default_devices(1).front()}};
  REQUIRE(wait_until([&] { return rig.log().has("GPU #7: Faulty: launch failed"); }));
  CHECK(rig.wait_for_accepted_shares(5));
}

TEST_CASE("a device that fails to start is retried", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  std::atomic<int> batch_count = 0;
  const FaultInjector fail_first_batch = [&](SearchResult& result) {
    if (batch_count++ == 0) throw_launch_error(result);
  };
  Rig rig{make_client_settings(pool.endpoint()),
          {make_faulty_device(0, fail_first_batch), Rig::make_default_devices(1).front()}};
  CHECK(wait_until([&] { return rig.snapshot().devices.front().good_results != 0; }));
}

TEST_CASE("a GPU with too little memory for the job idles while the others mine", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint()),
          {make_low_memory_device(), Rig::make_default_devices(1).front()}};
  REQUIRE(wait_until(
      [&] { return rig.log().count("GPU #4: Small: out of memory") > Miner::max_recoveries + 1; }));
  CHECK(rig.wait_for_accepted_shares(5));
  CHECK_FALSE(rig.log().has("exiting"));
}

TEST_CASE("a pool whose jobs fit no GPU fails over to the next", "[threads]") {
  const demo::Pool large{fixed_difficulty_pool()};
  demo::Settings backup_settings = fixed_difficulty_pool("sha256t");
  backup_settings.first_height = 0;
  demo::Pool backup{backup_settings};
  const Rig rig{
      {make_client_settings(large.endpoint()), make_client_settings(backup.endpoint(), "sha256t")},
      {make_low_memory_device(), make_low_memory_device()}};
  CHECK(wait_for_pool_shares(backup, 5));
  CHECK(rig.log().has("gives jobs that no device has room for; avoiding it for 30 seconds"));
}

TEST_CASE("the run ends if every GPU has too little memory for the job", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint()),
          {make_low_memory_device(), make_low_memory_device()}};
  CHECK(rig.wait_for_exit_code() == ExitCode::error);
  CHECK(rig.log().has("No device has the memory for this job"));
}

TEST_CASE("a device that keeps failing ends the run in an error", "[threads]") {
  const demo::Pool pool{fixed_difficulty_pool()};
  Rig rig{make_client_settings(pool.endpoint()),
          {make_faulty_device(self_test_batch_count, throw_launch_error)}};
  CHECK(rig.wait_for_exit_code() == ExitCode::error);
  CHECK(rig.log().count("restarting the device") == Miner::max_recoveries);
}

TEST_CASE("the warning about a fallback to the default batch size is rate-limited") {
  const Algorithm& first_algorithm = get_algorithm_by_name("sha256d");
  const auto factory = [&](const Algorithm& algorithm, const LaunchOptions& options) {
    if (&algorithm != &first_algorithm && options != LaunchOptions{}) {
      throw InsufficientMemoryError("out of memory");
    }
    return Rig::make_default_devices(1).front().make_searcher(algorithm);
  };
  std::vector<Device> devices{{"GPU #4", "Small", factory}};
  devices.front().launch.batch_hashes = 1024;
  const CapturedLog log;
  Statistics statistics{devices, RateMeter::default_window};
  Scheduler scheduler{log.log()};
  ShareVerifier verifier{devices, statistics, log.log()};
  Heartbeat heartbeat;
  Worker worker{devices.front(), 0, heartbeat, {scheduler, verifier, statistics, log.log()}};
  worker.prepare(first_algorithm, std::nullopt, {});

  const Time start = now();
  for (int count = 0; count < 60; ++count)
    worker.prepare(get_algorithm_by_name("keccak"), std::nullopt, {});
  const auto line_count = static_cast<double>(log.count("using the default size"));
  CHECK(line_count >= 20);
  CHECK(line_count <= 20 + (now() - start).count());
}

}  // namespace sluice::test
