#include "host/api/option_readers.hpp"

#include <algorithm>
#include <cctype>

#include "host/api/access.hpp"
#include "host/api/commands.hpp"
#include "host/net/endpoint.hpp"
#include "host/util/errors.hpp"
#include "host/util/strings.hpp"

namespace sluice::api {
namespace {

char read_group_name(std::string_view text) {
  if (text.size() != 1 || std::isalpha(static_cast<u8>(text[0])) == 0) {
    throw InvalidInputError("a group is named by one letter, not '{}'", truncate_text(text));
  }
  return static_cast<char>(std::toupper(text[0]));
}

}  // namespace

Ipv4 read_address(std::string_view text) {
  if (const std::optional<Ipv4> address = Ipv4::parse(text)) return *address;
  throw InvalidInputError("'{}' is not an IPv4 address", truncate_text(text));
}

void read_bind(std::string_view text, Settings& settings) {
  auto [address, port] = split_once(text, ':');
  if (!port && !address.contains('.')) port = std::exchange(address, "");
  if (!address.empty()) {
    settings.address = address == "localhost" ? Ipv4::loopback() : read_address(address);
  }
  if (!port) return;
  const std::optional<u16> number = parse_number<u16>(*port);
  if (!number) throw InvalidInputError("'{}' is not a port from 0 to 65535", truncate_text(*port));
  settings.port = *number;
}

AllowRule read_allow_rule(std::string_view text) {
  AllowRule rule;
  if (const auto [group_name, rest] = split_once(text, ':'); rest) {
    rule.group = read_group_name(group_name);
    text = *rest;
  }
  const auto [octets, prefix_text] = split_once(text, '/');
  std::string address{octets};
  while (std::ranges::count(address, '.') < 3) address += ".0";
  rule.network = read_address(Ipv4::parse(address) ? address : octets);

  const u32 default_prefix_length = rule.network.bits == 0 ? 0 : 32;  // 0.0.0.0 matches all.
  const std::optional<u32> prefix_length =
      prefix_text ? parse_number<u32>(*prefix_text) : default_prefix_length;
  if (!prefix_length || *prefix_length > 32 || (*prefix_length == 0 && rule.network.bits != 0)) {
    throw InvalidInputError("in '{}', the prefix length must be from 1 to 32", truncate_text(text));
  }
  rule.mask = static_cast<u32>(~u64{0} << (32 - *prefix_length));
  return rule;
}

std::map<char, CommandSet> read_groups(std::string_view text) {
  std::map<char, CommandSet> groups;
  for (const std::string_view entry : split(text, ',')) {
    const auto [name, list] = split_once(entry, ':');
    const char group_name = read_group_name(name);
    if (group_name == read_group || group_name == write_group || groups.contains(group_name)) {
      throw InvalidInputError("group {} exists already", group_name);
    }
    CommandSet& group = groups[group_name] = {"help"};
    for (const std::string_view command : split(list.value_or(""), ':')) {
      if (command == "*") {
        group.merge(get_built_in_group(false));
      } else if (find_command(to_lower(command)) != nullptr) {
        group.insert(to_lower(command));
      } else {
        throw InvalidInputError("the API has no command '{}'", truncate_text(command));
      }
    }
  }
  return groups;
}

std::string read_host_name(std::string_view text) {
  if (text.find_first_of(":/*") != std::string_view::npos) {
    throw InvalidInputError("expected a DNS name with no scheme, port or wildcard");
  }
  return to_lower(text);
}

std::string read_origin(std::string_view text) {
  if (text.ends_with('/')) text.remove_suffix(1);
  const auto [scheme, authority] = split_scheme(text);
  if (text != "null" &&
      (scheme.empty() || authority.find_first_of("/*@") != std::string_view::npos)) {
    throw InvalidInputError("expected SCHEME://HOST[:PORT], or null for a page from a file");
  }
  return to_lower(text);
}

void check_groups(const Settings& settings) {
  for (const AllowRule& rule : settings.allowed) {
    const char group_name = rule.group.value_or(read_group);
    if (group_name != read_group && group_name != write_group &&
        !settings.groups.contains(group_name)) {
      throw InvalidInputError("--api-allow: --api-groups defines no group {}", group_name);
    }
  }
}

}  // namespace sluice::api
