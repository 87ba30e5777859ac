// Access control for API commands.
#pragma once

#include "host/api/settings.hpp"

namespace sluice::api {

inline constexpr char read_group = 'R';
inline constexpr char write_group = 'W';

CommandSet get_built_in_group(bool includes_control);

Ipv4 get_bind_address(const Settings& settings);

/// Returns an empty set if `client` is denied access.
CommandSet get_allowed_commands(const Settings& settings, Ipv4 client);

}  // namespace sluice::api
