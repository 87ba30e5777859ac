// Parsers for the API's option values. All throw InvalidInputError.
#pragma once

#include "host/api/settings.hpp"

namespace sluice::api {

void read_bind(std::string_view text, Settings& settings);
AllowRule read_allow_rule(std::string_view text);
std::map<char, CommandSet> read_groups(std::string_view text);
std::string read_host_name(std::string_view text);
std::string read_origin(std::string_view text);
Ipv4 read_address(std::string_view text);

/// Checks that every group named by an allow rule is defined.
void check_groups(const Settings& settings);

}  // namespace sluice::api
