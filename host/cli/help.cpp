#include "host/cli/help.hpp"

#include "host/util/strings.hpp"

namespace sluice::cli {

std::vector<OptionRow> make_option_rows(const OptionGroup& group) {
  std::vector<OptionRow> rows;
  std::string_view previous_name;
  for (const Option& option : group.options) {
    const bool has_separate_value = !option.value.empty() && !option.has_optional_value();
    rows.push_back(
        {&option, option.short_name != 0 ? std::format("-{}", option.short_name) : "",
         std::format("--{}{}{}", option.name, has_separate_value ? " " : "", option.value),
         option.help.empty() ? std::format("the same as --{}", previous_name)
                             : std::string{option.help}});
    previous_name = option.name;
  }
  return rows;
}

std::string format_help_text() {
  std::string text = std::format("Usage: sluice {}\n", join_strings(synopses, "\n       sluice "));
  for (const OptionGroup& group : get_option_table()) {
    text += std::format("\n{}:\n", group.title);
    for (const auto& [option, short_name, usage, description] : make_option_rows(group)) {
      text += std::format("  {:3} {:26} {}\n", short_name.empty() ? "" : short_name + ',', usage,
                          description);
    }
  }
  return text;
}

std::string format_option_reference() {
  std::string text =
      "# Options\n\n"
      "A long name is also the option's key in a [config file](usage.md#config-files). This page "
      "is\n"
      "generated from the option table by `build/sluice_option_reference >docs/options.md`.\n";
  for (const OptionGroup& group : get_option_table()) {
    text += std::format("\n## {}\n\n| Option | Meaning |\n|---|---|\n", group.title);
    for (const auto& [option, short_name, usage, description] : make_option_rows(group)) {
      text += std::format("| {}`{}` | {} |\n",
                          short_name.empty() ? "" : std::format("`{}`, ", short_name), usage,
                          replace_all(description, "|", "\\|"));
    }
  }
  return text;
}

}  // namespace sluice::cli
