#pragma once

#include <functional>
#include <span>

#include "host/api/settings.hpp"
#include "host/mining/statistics.hpp"

namespace sluice::api {

/// The statistics and control callbacks of the API. The callbacks run on the API thread.
struct ApiContext {
  const Statistics& statistics;

  /// `nullopt` selects the next pool. Both callbacks return whether the switch has started.
  std::function<bool(std::optional<std::size_t>)> switch_pool = [](auto) { return false; };
  std::function<bool(std::string_view url)> set_url = [](auto) { return false; };
  std::function<void()> quit{};
};

enum class CommandKind : u8 {
  stats,
  confidential,  ///< Shows a wallet or serial numbers.
  control,
};

struct Invocation {
  const ApiContext& api_context;
  std::optional<std::string_view> parameter;
  const CommandSet& allowed;
};

struct Command {
  std::string_view name;
  CommandKind kind;
  bool takes_parameter;
  std::string (*run)(const Invocation&);
};

std::span<const Command> get_commands();

/// Returns null if no command has `name`.
const Command* find_command(std::string_view name);

}  // namespace sluice::api
