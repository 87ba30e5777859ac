#include "host/mining/worker.hpp"

#include "host/mining/dataset_check.hpp"
#include "host/mining/light_cache_prefetch.hpp"
#include "host/mining/pacer.hpp"
#include "host/mining/report.hpp"
#include "host/mining/self_test.hpp"

namespace sluice {
namespace {

/// Whether `algorithm` has a dataset that outlasts a block. A table that is rebuilt for each block,
/// often during the search, does not count.
bool has_long_lived_dataset(const Algorithm& algorithm) {
  const std::optional<u64> first_key = algorithm.get_epoch_key(0);
  return first_key && first_key == algorithm.get_epoch_key(1);
}

}  // namespace

void Worker::prepare(const Algorithm& algorithm, std::optional<u64> first_height,
                     const std::stop_token& stop) {
  prefetch_light_caches(algorithm, first_height);
  release();  // The next searcher may need this one's memory.
  {
    const Heartbeat::Call call{heartbeat_};
    // Before the self-test, which then validates the clocks.
    if (device_.control != nullptr) device_.control->apply_settings(algorithm);
    searcher_ = make_searcher(algorithm);
  }
  const Input known_input = get_known_input(algorithm);
  build_epoch_data(algorithm, known_input, [&] { return !stop.stop_requested(); });
  if (stop.stop_requested() && !searcher_->is_ready_for(known_input)) return;
  {
    const Heartbeat::Call call{heartbeat_};
    run_device_self_test(*searcher_, algorithm);
  }
  algorithm_ = &algorithm;
  context_.statistics.set_ready(device_index_, algorithm, searcher_->batch_hashes());
  if (!switch_log_limiter_.try_acquire()) return;
  log_intensity(context_.log, device_, searcher_->batch_hashes());
  if (device_.tuned.contains(algorithm.name)) {
    context_.log(LogLevel::info, "{}: using the --tune parameters for {}", device_.label,
                 algorithm.name);
  }
}

/// The user's launch options are for the first algorithm. If a pool switches to one for which they
/// fail, the defaults are used.
std::unique_ptr<Searcher> Worker::make_searcher(const Algorithm& algorithm) {
  if (first_algorithm_ == nullptr) first_algorithm_ = &algorithm;
  try {
    return device_.make_searcher(algorithm);
  } catch (const std::exception& error) {
    if (&algorithm == first_algorithm_ || device_.launch == LaunchOptions{}) throw;
    if (fallback_log_limiter_.try_acquire()) {
      context_.log(LogLevel::warning, "{}: {}; using the default size for {}", device_.label,
                   error.what(), algorithm.name);
    }
    return device_.factory(algorithm, {});
  }
}

void Worker::prepare_epoch(const Job& job, const std::stop_token& stop) {
  if (stop.stop_requested() || searcher_->is_ready_for(job.input)) return;
  const Time start = now();
  const bool has_progress = build_epoch_data(*algorithm_, job.input, [&] {
    const JobPointer current_job = context_.scheduler.get_current_job();
    return !stop.stop_requested() && (!current_job || has_same_epoch(*current_job, job));
  });
  if (!searcher_->is_ready_for(job.input)) return;
  if (device_.gpu_info && algorithm_->get_epoch_key(job.input.height)) {
    const Heartbeat::Call call{heartbeat_};
    verify_dataset(*searcher_, *algorithm_, job.input);
  }
  if (!has_progress || !switch_log_limiter_.try_acquire()) return;
  context_.log(LogLevel::info, "{}: Ready after {:.1f} s", device_.label, (now() - start).count());
}

/// Shows the progress, and cancels once `is_needed` returns false. Returns whether the searcher has
/// reported any progress.
bool Worker::build_epoch_data(const Algorithm& algorithm, const Input& input,
                              const std::function<bool()>& is_needed) {
  if (searcher_->is_ready_for(input)) return false;
  ProgressBar::Task bar{context_.log.bar()};
  std::string logged_task;
  std::optional<Heartbeat::Call> call{std::in_place, heartbeat_};
  // A memory error during the search spoils one hash, but during the build a whole epoch.
  std::optional<GpuControl::MemoryOffsetSuspension> suspension;
  if (device_.control != nullptr && has_long_lived_dataset(algorithm))
    suspension.emplace(*device_.control);
  searcher_->prepare_epoch(input, [&](std::string_view task, double fraction) {
    call.emplace(heartbeat_);  // The watchdog timeout applies to each step.
    if (std::exchange(logged_task, task) != task && switch_log_limiter_.try_acquire()) {
      context_.log(LogLevel::info, "{}: Building {}", device_.label, task);
    }
    bar.show_progress(fraction, task);
    return is_needed();
  });
  return !logged_task.empty();
}

void Worker::release() {
  const Heartbeat::Call call{heartbeat_};
  searcher_.reset();
  algorithm_ = nullptr;
  prefetched_job_ = nullptr;
  in_flight_.clear();
}

void Worker::run(const std::stop_token& stop) {
  while (true) {
    begin_batches(stop);
    if (in_flight_.empty()) return;
    finish_batch(stop);
    context_.verifier.check_invalid_result_limit(device_index_);
  }
}

/// Fills the searcher's queue. It waits for a job only if there is no batch to wait for instead.
void Worker::begin_batches(const std::stop_token& stop) {
  Scheduler& scheduler = context_.scheduler;
  while ((in_flight_.empty() || in_flight_.size() < searcher_->depth()) && !stop.stop_requested()) {
    const bool is_idle = in_flight_.empty();
    const JobPointer job = is_idle ? scheduler.wait_for_job(stop) : scheduler.get_current_job();
    if (!job) return;
    if (job->algorithm != algorithm_ || !searcher_->is_ready_for(job->input)) {
      if (!is_idle) return;
      prepared_job_ = job;
      if (job->algorithm != algorithm_) prepare(*job->algorithm, job->input.height, stop);
      prepare_epoch(*job, stop);
    } else if (std::optional<Assignment> assignment =
                   scheduler.take(job, compute_batch_hash_count(*job))) {
      begin_batch(std::move(*assignment));
    }
  }
}

void Worker::begin_batch(Assignment assignment) {
  Work& work = assignment.work;
  const u64 launch_hashes =
      std::max<u64>(searcher_->batch_hashes(), work.version_mask.version_count());
  work.launch_count = static_cast<u32>(divide_rounding_up(work.get_hash_count(), launch_hashes));
  if (const u32 frame_rate = device_.frames_per_second; frame_rate != 0) {
    work.launch_count =
        std::max(work.launch_count,
                 compute_launch_count(frame_rate, work.get_hash_count() * searcher_->depth(),
                                      get_nonce_rate()));
  }
  if (in_flight_.empty()) {
    context_.statistics.start_hashing(device_index_);
    finished_batch_count_ = 0;
  }
  const Heartbeat::Call call{heartbeat_};
  searcher_->begin(work, assignment.cancellation);
  if (std::exchange(prefetched_job_, assignment.job) != assignment.job) {
    searcher_->prefetch_next_epoch(work.input);
  }
  in_flight_.push_back(std::move(assignment));
}

void Worker::finish_batch(const std::stop_token& stop) {
  const SearchResult result = [&] {
    const Heartbeat::Call call{heartbeat_};
    return searcher_->finish();
  }();
  const Assignment batch = std::move(in_flight_.front());
  in_flight_.pop_front();
  context_.statistics.add_batch(device_index_, *batch.job, batch.extranonce_index, result);
  if (++finished_batch_count_ % searcher_->depth() == 0 && !stop.stop_requested()) {
    context_.statistics.mark_rate(device_index_);
  }
  for (const Solution& solution : result.solutions) {
    Share share{batch.job,
                batch.extranonce_index,
                algorithm_->make_candidate_input(batch.work, solution),
                solution.digest,
                device_index_,
                batch.work.nonces,
                batch.cancellation,
                solution.proof};
    context_.verifier.add(std::move(share), stop);
  }
}

/// Returns the hash count of the next batch. At a low difficulty, it is reduced so that the
/// expected shares fit in the verifier's queue.
u64 Worker::compute_batch_hash_count(const Job& job) const {
  constexpr std::size_t min_share_count = 16;  // Overhead dominates smaller batches.
  const std::size_t share_count =
      std::max(context_.verifier.get_free_capacity() / searcher_->depth(), min_share_count);
  u64 hash_count = searcher_->batch_hashes();
  if (device_.gpu_info) hash_count *= compute_merged_launch_count(hash_count, get_nonce_rate());
  return static_cast<u64>(
      std::min(static_cast<double>(hash_count), static_cast<double>(share_count) *
                                                    job.target.hashes_per_share() /
                                                    algorithm_->hashes_per_nonce));
}

double Worker::get_nonce_rate() const {
  return context_.statistics.get_recent_rate(device_index_) / algorithm_->hashes_per_nonce;
}

}  // namespace sluice
