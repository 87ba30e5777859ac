#pragma once

#include "host/cli/option_table.hpp"

namespace sluice::cli {

struct CommandLine {
  Settings settings;
  std::vector<std::string> warnings;
  std::vector<std::string> masked_arguments;  ///< The arguments, with '*' for each secret byte.
};

/// Parses argv, including the program name, into settings. Throws InvalidInputError.
CommandLine read_command_line(std::vector<std::string> arguments);

}  // namespace sluice::cli
