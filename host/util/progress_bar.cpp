#include "host/util/progress_bar.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>

namespace sluice {
namespace {

void draw_bar_line(std::string_view line) {
  std::ignore = std::fputs(std::format("\r{}\x1b[K", line).c_str(), stderr);
}

}  // namespace

ProgressBar::Task::Task(ProgressBar& bar) : bar_(bar) {
  const std::scoped_lock lock{bar_.mutex_};
  line_ = bar_.lines_.emplace(bar_.lines_.end());
}

ProgressBar::Task::~Task() {
  const std::scoped_lock lock{bar_.mutex_};
  bar_.lines_.erase(line_);
  bar_.post_redraw();
}

void ProgressBar::Task::show_progress(double fraction, std::string_view caption) {
  constexpr int width = 24;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(fraction * width), '#');
  const std::scoped_lock lock{bar_.mutex_};
  *line_ = std::format("[{:-<{}}] {:3.0f}% {:.45}", filled, width, 100 * fraction, caption);
  bar_.post_redraw();
}

void ProgressBar::erase_during(const std::function<void()>& write) const {
  if (!drawn_line_.empty()) draw_bar_line("");
  write();
  if (!drawn_line_.empty()) draw_bar_line(drawn_line_);
}

void ProgressBar::post_redraw() {
  const std::string line = lines_.empty() ? "" : lines_.back();
  if (line == posted_line_ || isatty(STDERR_FILENO) == 0) return;
  posted_line_ = line;
  console_.post(line.size(), /*has_priority=*/line.empty(),
                [this, line] { draw_bar_line(drawn_line_ = line); });
}

}  // namespace sluice
