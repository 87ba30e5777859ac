#pragma once

#include <deque>
#include <vector>

#include "host/mining/job.hpp"

namespace sluice {

/// Determines which accepted shares became blocks. A pool also accepts a share whose block is late
/// or invalid, so the proof is a later job that has the block as its parent.
class BlockTracker {
 public:
  static constexpr std::size_t max_candidate_count = 1024;
  static constexpr std::size_t max_parent_count = 16;

  /// Returns whether the share, which was accepted, is known to be a block now. If it is not yet,
  /// `add_job` may confirm it.
  bool add_accepted_share(const Share& share);

  /// If the job's parent block is an accepted share, returns the index of the device that found it.
  std::optional<std::size_t> add_job(const Job& job);

 private:
  struct Candidate {
    std::array<Digest, 2> hashes;  ///< A coin's block hash is one of these.
    std::size_t device_index;
  };

  struct Parent {
    Digest hash;
    u64 child_height;  ///< 0 if it is unknown.
  };

  std::deque<Candidate> candidates_;
  std::deque<Parent> parents_;  // Of the latest jobs, oldest first.
};

}  // namespace sluice
