#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "host/util/log.hpp"

namespace sluice::test {

/// A log whose lines a test can search.
class CapturedLog {
 public:
  const Log& log() const { return log_; }

  std::size_t count(std::string_view substring) const {
    const std::scoped_lock lock{mutex_};
    return std::ranges::count_if(lines_,
                                 [&](const std::string& line) { return line.contains(substring); });
  }

  bool has(std::string_view substring) const { return count(substring) != 0; }

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> lines_;
  Log log_{{.debug = true}, [this](LogLevel, std::string_view line) {
             const std::scoped_lock lock{mutex_};
             lines_.emplace_back(line);
           }};
};

}  // namespace sluice::test
