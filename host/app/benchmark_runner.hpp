#pragma once

#include "host/app/mining_session.hpp"
#include "host/bench/measurement.hpp"

namespace sluice {

/// One run of the mining loop on a synthetic job.
struct BenchmarkCase {
  const Algorithm& algorithm;
  std::vector<Device> devices;
  bool rolls_versions = false;

  /// Unset: until every device has enough samples.
  std::optional<Seconds> duration{};

  /// If set, it logs as a miner does; otherwise at the level of -q.
  bool is_verbose = false;

  // The interval of the progress bar, within [0, 1], that this case covers.
  double progress_start = 0;
  double progress_end = 1;
};

/// Runs benchmark cases for --benchmark and --tune. Owns the log, the devices and the progress bar.
class BenchmarkRunner {
 public:
  static constexpr Seconds unlimited_duration = Seconds::max();

  explicit BenchmarkRunner(const Options& options);

  /// Returns one measurement per device. `error_message` is set for a device that failed.
  std::vector<bench::Measurement> run_case(const BenchmarkCase& benchmark_case);

  const std::vector<Device>& devices() const { return device_manager_.devices(); }
  const Log& log() const { return log_; }
  void close_progress_bar() { task_.reset(); }

  /// The exit code, once a signal, the API or a failed GPU has requested shutdown.
  std::optional<ExitCode> get_shutdown_code() {
    return device_manager_.shutdown_controller().code();
  }

  /// Success, unless a measurement has failed.
  ExitCode exit_code() const { return exit_code_; }

 private:
  void mine_and_sample(const BenchmarkCase& benchmark_case,
                       std::span<bench::Measurement> measurements);

  const Options& options_;
  Log log_;
  Log quiet_log_ = log_.make_quiet_copy();
  std::optional<ProgressBar::Task> task_{std::in_place, log_.bar()};
  DeviceManager device_manager_;
  std::optional<MiningSession>
      session_;  // Lives until the next case: its destructor blocks on a hung GPU.
  ExitCode exit_code_ = ExitCode::success;
};

/// A measurement with its algorithm, device and tuning set, and no results.
bench::Measurement make_empty_measurement(const BenchmarkCase& benchmark_case,
                                          const Device& device);

}  // namespace sluice
