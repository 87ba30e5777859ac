#pragma once

#include "host/cli/configure.hpp"
#include "host/util/strings.hpp"
#include "tests/harness/process.hpp"

namespace sluice::test {

/// Parses space-separated arguments. Overrides HOME, so that no default config file is found.
inline Options parse(std::string_view line) {
  setenv("HOME", "/nonexistent", 1);
  return cli::configure(
      cli::read_command_line(split_words("/nonexistent/sluice " + std::string{line})));
}

}  // namespace sluice::test
