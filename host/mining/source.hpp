// The interfaces between the miner and its source of jobs.
#pragma once

#include <stop_token>

#include "host/mining/job.hpp"

namespace sluice {

/// Whether a new job invalidates the earlier ones, as Stratum's `clean_jobs`.
enum class CleanJobs : u8 { no, yes };

class JobSink {
 public:
  virtual ~JobSink() = default;

  virtual void publish(JobPointer job, CleanJobs clean_jobs) = 0;

  /// Invalidates all jobs. Mining pauses until the next `publish`.
  virtual void withdraw() = 0;
};

class Source {
 public:
  virtual ~Source() = default;

  /// Runs on its own thread until `stop` is requested or a configured limit is reached. After a
  /// stop request, it submits the queued shares before returning. Throws on a permanent failure.
  virtual void run(JobSink& jobs, const std::stop_token& stop) = 0;

  /// Called from other threads. Blocks while the source's queue is full, unless `stop` is
  /// requested. A solo block never blocks, and may be delivered while a share is blocked.
  virtual void deliver(Share share, const std::stop_token& stop) = 0;

  /// Called if no device has enough memory for `job`. Returns whether other work is available.
  virtual bool skip_oversized_job(const Job& /*job*/) { return false; }
};

}  // namespace sluice
