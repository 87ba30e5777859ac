#pragma once

#include <netinet/in.h>

#include <optional>
#include <string>

#include "algos/portable.hpp"

namespace sluice {

struct Ipv4 {
  u32 bits = 0;  ///< In host byte order.

  static constexpr Ipv4 any() { return {INADDR_ANY}; }
  static constexpr Ipv4 loopback() { return {INADDR_LOOPBACK}; }

  /// Returns `nullopt` unless `text` is in dotted-decimal notation.
  static std::optional<Ipv4> parse(std::string_view text);
  static Ipv4 from_sockaddr(const sockaddr_in& address) { return {ntohl(address.sin_addr.s_addr)}; }

  bool is_loopback() const { return bits >> 24 == IN_LOOPBACKNET; }
  sockaddr_in to_sockaddr(u16 port) const { return {AF_INET, htons(port), {htonl(bits)}, {}}; }
  std::string to_string() const;
};

/// Casts `address` to the type that the socket API takes.
inline sockaddr* as_sockaddr(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

}  // namespace sluice
