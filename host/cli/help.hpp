// Formats the option table as --help text and as Markdown.
#pragma once

#include <array>
#include <string>

#include "host/cli/option_table.hpp"

namespace sluice::cli {

/// Usage synopses, without the program name.
inline constexpr std::array synopses{
    "-a ALGORITHM -o stratum+tcp://HOST:PORT -u USER [-p PASSWORD] [OPTION]...",
    "-c FILE | --demo | --benchmark | --self-test [OPTION]..."};

/// An option's display strings for --help, the reference, the manual page and shell completion.
struct OptionRow {
  const Option* option;
  std::string short_name;  ///< "-a", or empty.
  std::string usage;       ///< "--algo NAME".
  std::string description;
};

std::vector<OptionRow> make_option_rows(const OptionGroup& group);

std::string format_help_text();

/// Returns the content of docs/options.md.
std::string format_option_reference();

}  // namespace sluice::cli
