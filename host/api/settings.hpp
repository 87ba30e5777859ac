#pragma once

#include <map>
#include <set>
#include <vector>

#include "host/net/ipv4.hpp"

namespace sluice::api {

/// An entry of --api-allow.
struct AllowRule {
  std::optional<char> group;
  Ipv4 network;
  u32 mask = 0;

  bool contains(Ipv4 client) const { return ((client.bits ^ network.bits) & mask) == 0; }
};

using CommandSet = std::set<std::string, std::less<>>;

struct DiscoverySettings {
  bool enabled = false;
  Ipv4 group{0xe000004b};  // 224.0.0.75
  u16 port = 4068;
  std::string code = "FTW";
  std::string description;
};

struct Settings {
  static constexpr u16 default_port = 4068;

  std::optional<Ipv4> address;  ///< Unset: loopback, or every address if `allowed` has 0/0.
  u16 port = default_port;      ///< 0 for no API.
  bool remote_control = false;
  std::vector<AllowRule> allowed;
  std::map<char, CommandSet> groups;
  std::vector<std::string> hosts;    ///< Public DNS names of this machine, in lower case.
  std::vector<std::string> origins;  ///< Pages that may use a WebSocket, in lower case.
  DiscoverySettings discovery;
};

}  // namespace sluice::api
