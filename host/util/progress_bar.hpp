#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <string>

#include "host/util/output_queue.hpp"

namespace sluice {

/// A progress bar on the last line of stderr, drawn only if that is a terminal. Thread-safe.
class ProgressBar {
 public:
  /// A long-running task. The bar shows the most recently constructed one.
  class Task {
   public:
    explicit Task(ProgressBar& bar);
    Task(Task&&) = delete;
    ~Task();

    /// `fraction` is clamped to [0, 1].
    void show_progress(double fraction, std::string_view caption);

   private:
    ProgressBar& bar_;
    std::list<std::string>::iterator line_;
  };

  /// All drawing goes through `console`.
  explicit ProgressBar(OutputQueue& console) : console_(console) {}

  /// Erases the bar while `write` runs. Call it only from a write of `console`.
  void erase_during(const std::function<void()>& write) const;

 private:
  void post_redraw();

  OutputQueue& console_;
  std::mutex mutex_;
  std::list<std::string> lines_;
  std::string posted_line_;
  std::string drawn_line_;  // Only the writes of `console_` access it.
};

}  // namespace sluice
