#include "host/api/access.hpp"

#include <algorithm>

#include "host/api/commands.hpp"

namespace sluice::api {

CommandSet get_built_in_group(bool includes_control) {
  CommandSet names;
  for (const Command& command : get_commands()) {
    if (includes_control || command.kind != CommandKind::control) names.emplace(command.name);
  }
  return names;
}

Ipv4 get_bind_address(const Settings& settings) {
  const bool allows_all = std::ranges::contains(settings.allowed, 0U, &AllowRule::mask);
  return settings.address.value_or(allows_all ? Ipv4::any() : Ipv4::loopback());
}

CommandSet get_allowed_commands(const Settings& settings, Ipv4 client) {
  if (settings.allowed.empty()) {
    const bool can_reach = client.is_loopback() || !get_bind_address(settings).is_loopback();
    return can_reach ? get_built_in_group(settings.remote_control) : CommandSet{};
  }
  for (const AllowRule& rule : settings.allowed) {
    if (!rule.contains(client)) continue;
    const char group_name = rule.group.value_or(settings.remote_control ? write_group : read_group);
    return settings.groups.contains(group_name) ? settings.groups.at(group_name)
                                                : get_built_in_group(group_name == write_group);
  }
  return {};
}

}  // namespace sluice::api
