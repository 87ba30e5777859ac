#include "host/solo/submit_queue.hpp"

#include <algorithm>

namespace sluice::solo {

std::optional<Share> SubmitQueue::begin_sending(Time time) {
  if (start_time_) return std::nullopt;
  while (!submissions_.empty()) {
    const auto due = std::ranges::find_if(submissions_, [&](const PendingSubmission& submission) {
      return time >= submission.send_time || submission.share.job->solo->tip->is_replaced;
    });
    if (due == submissions_.end()) break;
    std::rotate(submissions_.begin(), due, due + 1);
    const Share& share = submissions_.front().share;
    if (!share.job->solo->tip->is_replaced) {
      start_time_ = time;
      return share;
    }
    finish_front(ShareStatus::stale, "the tip has changed");
  }
  return std::nullopt;
}

void SubmitQueue::end_sending(const SubmitResult& result, Time time) {
  const bool is_late = result.status == ShareStatus::rejected &&
                       submissions_.front().share.job->solo->tip->is_replaced;
  finish_front(is_late ? ShareStatus::stale : result.status, result.reason,
               time - start_time_.value());
}

bool SubmitQueue::fail_sending(Time time) {
  start_time_.reset();
  std::ranges::rotate(submissions_, submissions_.begin() + 1);
  submissions_.back().send_time = time + retry_interval;
  return !std::exchange(submissions_.back().has_failed, true);
}

void SubmitQueue::expedite_retries() {
  for (PendingSubmission& submission : submissions_) submission.send_time = Time::min();
}

void SubmitQueue::close() {
  while (!submissions_.empty())
    finish_front(ShareStatus::unanswered, "the session with the node has ended");
}

void SubmitQueue::finish_front(ShareStatus status, std::string reason,
                               std::optional<Seconds> latency) {
  share_results_.push_back(
      {std::move(submissions_.front().share), status, std::move(reason), latency});
  submissions_.pop_front();
  start_time_.reset();
}

Time SubmitQueue::get_deadline() const {
  if (start_time_ || submissions_.empty()) return never;
  return std::ranges::min_element(submissions_, {}, &PendingSubmission::send_time)->send_time;
}

}  // namespace sluice::solo
