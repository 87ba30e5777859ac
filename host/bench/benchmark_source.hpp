#pragma once

#include "host/mining/source.hpp"
#include "host/mining/statistics.hpp"

namespace sluice {

/// Publishes one synthetic job whose nonce space lasts for hours. Its shares are filtered, verified
/// and discarded.
class BenchmarkSource final : public Source {
 public:
  BenchmarkSource(const Algorithm& algorithm, u64 height, VersionMask version_mask,
                  double hashes_per_share, Statistics& statistics);

  void run(JobSink& jobs, const std::stop_token& stop) override;
  void deliver(Share /*share*/, const std::stop_token& /*stop*/) override {}

 private:
  JobPointer job_;
};

}  // namespace sluice
