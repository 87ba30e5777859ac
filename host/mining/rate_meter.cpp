#include "host/mining/rate_meter.hpp"

namespace sluice {

void RateMeter::start(Time time) {
  if (!history_.empty() && !is_overdue(time)) return;
  last_mark_ = {time, total_hash_count_};
  history_ = {last_mark_};
}

void RateMeter::mark(Time time) {
  if (total_hash_count_ == last_mark_.total) return;
  last_interval_ = time - last_mark_.time;
  last_mark_ = {time, total_hash_count_};
  if (!first_mark_) first_mark_ = last_mark_;

  // Tiny batches must not grow the history.
  const Seconds min_spacing = window_ / 100;
  if (time - history_.back().time >= min_spacing) history_.push_back(last_mark_);
  while (history_.size() > 2 && time - history_[1].time >= window_) history_.pop_front();
}

double RateMeter::get_recent_rate(Time time) const {
  return history_.empty() || is_overdue(time) ? 0 : compute_rate_since(history_.front());
}

double RateMeter::get_mean_rate() const {
  if (!first_mark_) return 0;
  return compute_rate_since(first_mark_->total == last_mark_.total ? history_.front()
                                                                   : *first_mark_);
}

bool RateMeter::is_overdue(Time time) const {
  return time - last_mark_.time > std::max(default_window / 2, 3 * last_interval_);
}

double RateMeter::compute_rate_since(const Mark& start_mark) const {
  const Seconds elapsed = last_mark_.time - start_mark.time;
  if (elapsed <= Seconds::zero()) return 0;
  return static_cast<double>(last_mark_.total - start_mark.total) / elapsed.count();
}

}  // namespace sluice
