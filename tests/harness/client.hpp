// TCP client helpers for loopback.
#pragma once

#include <map>
#include <vector>

#include "host/net/socket.hpp"

namespace sluice::test {

/// An unused port below the ephemeral range.
u16 find_free_port();

/// `nullopt` if the connection is refused. `source_address` may be any address in 127/8.
std::optional<Socket> connect_to(u16 port, Ipv4 source_address = Ipv4::loopback());

/// Reads until the peer closes the connection.
std::string read_to_end(Socket& socket);

/// Sends `request` and returns the response. Like ccminer's sample client, it does not half-close.
std::string query_api(u16 port, std::string_view request, Ipv4 source_address = Ipv4::loopback());

using Fields = std::map<std::string, std::string>;

/// Parses the records of an API response.
std::vector<Fields> parse_api_records(std::string_view response);

}  // namespace sluice::test
