#include "host/net/ipv4.hpp"

#include <arpa/inet.h>

#include <array>

namespace sluice {

std::optional<Ipv4> Ipv4::parse(std::string_view text) {
  sockaddr_in address{};
  if (inet_pton(AF_INET, std::string{text}.c_str(), &address.sin_addr) != 1) return std::nullopt;
  return from_sockaddr(address);
}

std::string Ipv4::to_string() const {
  std::array<char, INET_ADDRSTRLEN> text{};
  const in_addr address{htonl(bits)};
  return inet_ntop(AF_INET, &address, text.data(), text.size());
}

}  // namespace sluice
