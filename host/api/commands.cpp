#include "host/api/commands.hpp"

#include <algorithm>

#include "host/api/reports.hpp"
#include "host/util/strings.hpp"

namespace sluice::api {
namespace {

Snapshot get_snapshot(const Invocation& invocation) {
  return invocation.api_context.statistics.snapshot();
}
History get_history(const Invocation& invocation) {
  return invocation.api_context.statistics.history();
}

/// As in ccminer, an empty `parameter` is 0. Returns `nullopt` if it is not an index.
std::optional<std::size_t> parse_index(std::string_view parameter) {
  return parameter.empty() ? 0 : parse_number<std::size_t>(parameter);
}

std::string format_result(bool succeeded) { return succeeded ? "ok|" : "fail|"; }

std::string run_pool(const Invocation& invocation) {
  const Snapshot stats = get_snapshot(invocation);
  const auto index = invocation.parameter ? parse_index(*invocation.parameter) : stats.current_pool;
  return index ? format_pool_record(stats.pools[*index % stats.pools.size()]) : "";
}

std::string run_histo(const Invocation& invocation) {
  return format_scan_records(
      get_history(invocation), get_snapshot(invocation),
      invocation.parameter ? parse_index(*invocation.parameter) : std::nullopt);
}

std::string switch_pool(const Invocation& invocation) {
  if (!invocation.parameter) return format_result(invocation.api_context.switch_pool(std::nullopt));
  const std::optional<std::size_t> index = parse_index(*invocation.parameter);
  return format_result(index && invocation.api_context.switch_pool(index));
}

std::string set_url(const Invocation& invocation) {
  const std::string_view url = invocation.parameter.value_or("");
  return format_result(url.empty() ? invocation.api_context.switch_pool(std::nullopt)
                                   : invocation.api_context.set_url(url));
}

std::string run_quit(const Invocation& invocation) {
  invocation.api_context.quit();
  return "bye|";
}

std::string run_help(const Invocation& invocation) {
  std::string names;
  for (const Command& command : get_commands()) {
    if (command.run != run_help && invocation.allowed.contains(command.name))
      names.append(command.name) += '\n';
  }
  return names + '|';
}

using InvocationRef = const Invocation&;

constexpr std::array<Command, 11> command_table{{
    {"summary", CommandKind::stats, false,
     [](InvocationRef invocation) { return format_summary_record(get_snapshot(invocation)); }},
    {"threads", CommandKind::stats, false,
     [](InvocationRef invocation) { return format_thread_records(get_snapshot(invocation)); }},
    {"pool", CommandKind::confidential, true, run_pool},
    {"histo", CommandKind::stats, true, run_histo},
    {"hwinfo", CommandKind::confidential, false,
     [](InvocationRef invocation) { return format_hardware_records(get_snapshot(invocation)); }},
    {"meminfo", CommandKind::stats, false,
     [](InvocationRef invocation) { return format_memory_record(get_history(invocation)); }},
    {"scanlog", CommandKind::stats, false,
     [](InvocationRef invocation) { return format_share_records(get_history(invocation)); }},
    {"seturl", CommandKind::control, true, set_url},
    {"switchpool", CommandKind::control, true, switch_pool},
    {"quit", CommandKind::control, false, run_quit},
    {"help", CommandKind::stats, false, run_help},
}};

}  // namespace

std::span<const Command> get_commands() { return command_table; }

const Command* find_command(std::string_view name) {
  const auto* const found = std::ranges::find(command_table, name, &Command::name);
  return found != command_table.end() ? found : nullptr;
}

}  // namespace sluice::api
