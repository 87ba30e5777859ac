#pragma once

#include <cerrno>
#include <cstdint>
#include <format>
#include <stdexcept>
#include <system_error>

namespace sluice {

/// ccminer's exit codes.
enum class ExitCode : std::uint8_t {
  success = 0,
  error = 1,  ///< Bad usage, no GPU, or a failed CUDA call.
  pool_unreachable = 2,
  cannot_start = 3,
  no_such_device = 4,
  self_test_failed = 5,
  interrupted = 7,
  regression = 9,  ///< --compare found a regression. ccminer has no such code.
};

/// An error with an exit code of its own. Any other exception means ExitCode::error.
class FatalError : public std::runtime_error {
 public:
  template <class... Arguments>
  FatalError(ExitCode code, std::format_string<Arguments...> pattern, Arguments&&... arguments)
      : std::runtime_error(std::format(pattern, std::forward<Arguments>(arguments)...)),
        code_(code) {}

  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

inline ExitCode get_exit_code(const std::exception& error) {
  const auto* fatal_error = dynamic_cast<const FatalError*>(&error);
  return fatal_error != nullptr ? fatal_error->code() : ExitCode::error;
}

/// The message for the current `errno`.
inline std::string get_errno_message() { return std::generic_category().message(errno); }

/// Invalid input from a user, a pool or a node. `what()` gives the reason.
class InvalidInputError : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit InvalidInputError(std::format_string<Arguments...> pattern, Arguments&&... arguments)
      : std::runtime_error(std::format(pattern, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace sluice
