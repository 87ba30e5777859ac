#include "host/cli/option_table.hpp"

#include <algorithm>

#include "host/cli/option_groups.hpp"

namespace sluice::cli {

std::string Option::format_names() const {
  return short_name != 0 ? std::format("-{}/--{}", short_name, name) : std::format("--{}", name);
}

const std::vector<OptionGroup>& get_option_table() {
  static const std::vector table{
      make_command_options(),    make_device_options(),  make_per_pool_options(),
      make_connection_options(), make_work_options(),    make_solo_options(),
      make_limit_options(),      make_gpu_options(),     make_log_options(),
      make_api_options(),        make_process_options(), make_obsolete_options()};
  return table;
}

const std::vector<const Option*>& get_all_options() {
  static const auto all = [] {
    std::vector<const Option*> options;
    for (const OptionGroup& group : get_option_table()) {
      for (const Option& option : group.options) options.push_back(&option);
    }
    return options;
  }();
  return all;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(get_all_options(), name, &Option::name);
  return found != get_all_options().end() ? *found : nullptr;
}

void Setting::apply_to(Options& options) const {
  if (option->apply == nullptr) {
    options.warnings.push_back(std::format("{} has no effect: {}", origin, option->help));
    return;
  }
  try {
    option->apply(options, value);
  } catch (const InvalidInputError& error) {
    if (is_overridden) return;
    // Only the parsers of secret options omit the value from their error messages.
    if (option->secrecy == Secrecy::none && may_contain_secret(value)) {
      throw InvalidInputError(
          "{}: invalid {}; it is not shown, because it looks like a URL, a login or several "
          "arguments",
          origin, option->value);
    }
    throw InvalidInputError("{}: {}", origin, error.what());
  }
}

}  // namespace sluice::cli
