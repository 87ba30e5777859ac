#include "host/mining/miner.hpp"

#include "host/mining/self_test.hpp"
#include "host/util/stop.hpp"

namespace sluice {
namespace {

/// Retry interval, in units of `recovery_delay`, for a device that may be out of memory
/// temporarily.
constexpr int retry_delay_factor = 60;

}  // namespace

Miner::Miner(std::vector<Device> devices, const Algorithm& algorithm, const MinerSettings& settings,
             const Log& log, EndHandler on_end, const StartupOptions& startup_options)
    : devices_(std::move(devices)), settings_(settings), log_(log), on_end_(std::move(on_end)) {
  if (settings_.watchdog_timeout) {
    watchdog_thread_ = std::jthread{[this](const std::stop_token& stop) {
      run_watchdog(heartbeats_, *settings_.watchdog_timeout, std::bind_front(&Miner::on_hang, this),
                   stop);
    }};
  }
  for (std::size_t device_index = 0; device_index < devices_.size(); ++device_index) {
    worker_threads_.emplace_back([this, device_index, &algorithm,
                                  height = startup_options.height](const std::stop_token& stop) {
      run_worker(device_index, algorithm, height, stop);
    });
  }
  const std::stop_callback on_cancel{startup_options.cancellation,
                                     [this] { request_worker_stop(); }};
  startup_latch_.wait();
  const std::size_t ready_count = ready_count_;
  if (ready_count == 0) {
    exit_if_hung();
    throw FatalError(last_exit_code_, "No device could start {}", algorithm.name);
  }
  log_(LogLevel::info, "{} miner thread{} started, using '{}' algorithm.", ready_count,
       ready_count == 1 ? "" : "s", algorithm.name);
}

void Miner::start(Source& source) {
  source_ = &source;
  source_thread_ = start_thread([this](const std::stop_token& stop) {
    source_->run(scheduler_, stop);
    if (!stop.stop_requested()) on_end_(ExitCode::success, EndCause::other);
  });
  verifier_thread_ =
      start_thread([this](const std::stop_token& stop) { verifier_.run(*source_, stop); });
}

/// An exception from `task` ends the run.
std::jthread Miner::start_thread(std::function<void(const std::stop_token&)> task) {
  return std::jthread{[this, task = std::move(task)](const std::stop_token& stop) {
    try {
      task(stop);
    } catch (const std::exception& error) {
      log_.write(LogLevel::error, error.what());
      on_end_(get_exit_code(error), EndCause::other);
    }
  }};
}

void Miner::request_worker_stop() {
  for (std::jthread& worker : worker_threads_) worker.request_stop();
}

// Each stage stops before its consumer, so that no share is lost between them.
void Miner::stop_mining(Seconds drain_timeout) {
  request_worker_stop();
  scheduler_.close();
  const Time deadline = now() + drain_timeout;
  for (std::size_t remaining_count = ready_count_.exchange(0); remaining_count != 0;
       --remaining_count)
    stopped_workers_.pop_until(deadline);
  verifier_thread_ = {};
  source_thread_ = {};
  exit_if_hung();
}

void Miner::run_worker(std::size_t device_index, const Algorithm& algorithm,
                       std::optional<u64> first_height, const std::stop_token& stop) {
  Worker worker{devices_[device_index],
                device_index,
                heartbeats_[device_index],
                {scheduler_, verifier_, statistics_, log_}};
  // A device that fails to start does not end the run, so that a rig that was restarted because of
  // a failed GPU mines on the others.
  while (!has_started_[device_index]) {
    try {
      worker.prepare(algorithm, first_height, stop);
      if (first_height) {
        Job first_job;
        first_job.algorithm = &algorithm;
        first_job.input = {get_known_input(algorithm).bytes, *first_height};
        worker.prepare_epoch(first_job, stop);
      }
      has_started_[device_index] = true;
      ++ready_count_;
      finish_first_attempt(device_index);
    } catch (const std::exception& error) {
      record_failure(device_index, error.what());
      worker.release();
      last_exit_code_ = get_exit_code(error);
      finish_first_attempt(device_index);
      if (!sleep_for(retry_delay_factor * settings_.recovery_delay, stop)) return;
    }
  }
  mine_with_recovery(worker, device_index, stop);
  stopped_workers_.push(device_index, stop);
}

void Miner::finish_first_attempt(std::size_t device_index) {
  if (!has_attempted_start_[device_index].exchange(true)) startup_latch_.count_down();
}

void Miner::mine_with_recovery(Worker& worker, std::size_t device_index,
                               const std::stop_token& stop) {
  constexpr Seconds recovery_reset_interval{600};
  u32 recovery_count = 0;
  while (true) {
    const CombinedStopSource pause_or_stop{pause_switches_[device_index].get_token(), stop};
    const Time start_time = now();
    try {
      worker.run(pause_or_stop.token());
      if (stop.stop_requested()) return;
      statistics_.update_device_stats(device_index, [](DeviceStats& stats) {
        stats.in_service = false;
        stats.is_paused = true;
      });
      worker.release();
      pause_switches_[device_index].wait_until_resumed(stop);
    } catch (const InsufficientMemoryError& error) {
      record_failure(device_index, error.what());
      worker.release();
      if (!wait_for_smaller_job(device_index, worker.get_prepared_job(), stop)) return;
    } catch (const std::exception& error) {
      record_failure(device_index, error.what());
      worker.release();
      if (now() - start_time > recovery_reset_interval) recovery_count = 0;
      if (++recovery_count > max_recoveries) {
        log_(LogLevel::error, "{} cannot be recovered by this process",
             devices_[device_index].label);
        on_end_(get_exit_code(error), EndCause::device_failure);
        return;
      }
      if (!sleep_for(recovery_count * settings_.recovery_delay, stop)) return;
      log_(LogLevel::warning, "{}: restarting the device", devices_[device_index].label);
    }
  }
}

/// Waits for a job with another algorithm or epoch, or for the retry interval, so that a GPU with
/// too little memory does not stop the others. Returns whether to retry.
bool Miner::wait_for_smaller_job(std::size_t device_index, const JobPointer& oversized_job,
                                 const std::stop_token& stop) {
  if (oversized_job && set_oversized_job(device_index, oversized_job) == ready_count_ &&
      !source_->skip_oversized_job(*oversized_job)) {
    log_(LogLevel::error, "No device has the memory for this job, exiting");
    on_end_(ExitCode::error, EndCause::other);
    return false;
  }
  for (int delay_count = 0; delay_count < retry_delay_factor; ++delay_count) {
    if (!sleep_for(settings_.recovery_delay, stop)) return false;
    const JobPointer job = scheduler_.get_current_job();
    if (!oversized_job || (job && !has_same_epoch(*job, *oversized_job))) break;
  }
  set_oversized_job(device_index, nullptr);
  return true;
}

/// Records the device's `oversized_job`, which may be null. Returns the number of devices that lack
/// the memory for its algorithm and epoch.
std::size_t Miner::set_oversized_job(std::size_t device_index, const JobPointer& oversized_job) {
  const std::scoped_lock lock{oversized_jobs_mutex_};
  oversized_jobs_[device_index] = oversized_job;
  return std::ranges::count_if(oversized_jobs_, [&](const JobPointer& other) {
    return other && oversized_job && has_same_epoch(*other, *oversized_job);
  });
}

void Miner::record_failure(std::size_t device_index, std::string_view reason) {
  statistics_.update_device_stats(device_index, [&](DeviceStats& stats) {
    stats.in_service = stats.is_paused = false;
    ++stats.failures;
    stats.last_failure = reason;
  });
  log_(LogLevel::error, "{}: {}: {}", devices_[device_index].label, devices_[device_index].name,
       reason);
}

/// Only a new process can recover a hung GPU. If it hangs during startup, the others mine without
/// it.
void Miner::on_hang(std::size_t device_index) {
  if (!devices_[device_index].gpu_info) return;  // A CPU thread is only slow.
  record_failure(device_index, std::format("CUDA call timed out after {:g} s (--watchdog)",
                                           settings_.watchdog_timeout->count()));
  has_hung_ = true;
  if (has_started_[device_index]) {
    on_end_(ExitCode::error, EndCause::device_failure);
  } else {
    finish_first_attempt(device_index);
  }
}

/// A hung worker cannot be joined, so the process must exit.
void Miner::exit_if_hung() const {
  if (has_hung_) on_end_(ExitCode::error, EndCause::device_failure);
}

}  // namespace sluice
