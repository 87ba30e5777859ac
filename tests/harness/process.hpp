#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace sluice::test {

/// Splits `line` at spaces.
std::vector<std::string> split_words(std::string_view line);

/// A child process, with its output captured. It is killed if it outlives this object.
class Process {
 public:
  /// `words` are as in a shell command: "NAME=VALUE" environment entries, the program, and its
  /// arguments.
  explicit Process(std::vector<std::string> words);

  /// Splits `line` at spaces.
  explicit Process(std::string_view line);
  Process(Process&&) = delete;
  ~Process();

  /// The stdout and stderr so far.
  std::string out() const { return read_contents(out_); }
  std::string err() const { return read_contents(err_); }

  /// Waits until stdout contains `text`. Returns false if the process exits first, or on timeout.
  bool wait_for_stdout(std::string_view text) const;

  pid_t id() const { return pid_; }
  void signal(int signal_number) const;
  bool is_running() const;

  /// Waits for the process to exit. Returns -1 if a signal terminated it.
  int exit_code();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  static std::string read_contents(const File& file);

  File out_{std::tmpfile(), std::fclose};
  File err_{std::tmpfile(), std::fclose};
  pid_t pid_ = 0;
};

/// The path of `name` in the running executable's directory.
std::string get_sibling_path(std::string_view name);

}  // namespace sluice::test
