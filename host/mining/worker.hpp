#pragma once

#include <deque>

#include "host/mining/log_rate_limiter.hpp"
#include "host/mining/scheduler.hpp"
#include "host/mining/share_verifier.hpp"
#include "host/mining/watchdog.hpp"

namespace sluice {

/// The mining loop of one device. Used by one thread.
class Worker {
 public:
  /// The objects that all workers of a run share.
  struct WorkerContext {
    Scheduler& scheduler;
    ShareVerifier& verifier;
    Statistics& statistics;
    const Log& log;
  };

  Worker(const Device& device, std::size_t device_index, Heartbeat& heartbeat,
         const WorkerContext& context)
      : device_(device), device_index_(device_index), heartbeat_(heartbeat), context_(context) {}

  /// Initializes the device for `algorithm`. Throws if it fails the self-test. `stop` cancels
  /// the build of the self-test's epoch data, and `run` then prepares the device again.
  /// `first_height` is that of the first job, if it is known.
  void prepare(const Algorithm& algorithm, std::optional<u64> first_height,
               const std::stop_token& stop);

  /// Builds the epoch data of `job`, and throws if a GPU's is invalid. A newer job with another
  /// epoch cancels the build. No batch may be in flight.
  void prepare_epoch(const Job& job, const std::stop_token& stop);

  /// Mines until `stop` is requested, then passes the solutions of the batches in flight to the
  /// verifier.
  void run(const std::stop_token& stop);

  /// The last job that required `prepare` or `prepare_epoch`.
  const JobPointer& get_prepared_job() const { return prepared_job_; }

  /// Frees the device's memory and discards its batches. `run` may be called again.
  void release();

 private:
  std::unique_ptr<Searcher> make_searcher(const Algorithm& algorithm);
  bool build_epoch_data(const Algorithm& algorithm, const Input& input,
                        const std::function<bool()>& is_needed);
  void begin_batches(const std::stop_token& stop);
  void begin_batch(Assignment assignment);
  void finish_batch(const std::stop_token& stop);
  u64 compute_batch_hash_count(const Job& job) const;
  double get_nonce_rate() const;

  const Device& device_;
  std::size_t device_index_;
  Heartbeat& heartbeat_;
  WorkerContext context_;
  LogRateLimiter switch_log_limiter_{context_.log, LogLevel::info};  // New algorithm or epoch.
  LogRateLimiter fallback_log_limiter_{context_.log, LogLevel::warning};
  const Algorithm* first_algorithm_ = nullptr;
  const Algorithm* algorithm_ = nullptr;
  std::unique_ptr<Searcher> searcher_;
  std::deque<Assignment> in_flight_;
  JobPointer prepared_job_;
  JobPointer prefetched_job_;             // The last job passed to `prefetch_next_epoch`.
  std::size_t finished_batch_count_ = 0;  // Batches since the device was last idle.
};

}  // namespace sluice
