// Parses an API request: a raw command or HTTP.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "algos/portable.hpp"
#include "host/util/time.hpp"

namespace sluice::api {

inline constexpr std::size_t max_request_size = 8192;

struct HttpHead {
  std::string method;
  std::map<std::string, std::string, std::less<>> headers;  ///< Keyed by lower-case name.

  /// Returns an empty string if the header is absent.
  std::string_view get_header(std::string_view name) const;
};

struct Request {
  std::string command;
  std::optional<std::string> parameter;
  std::optional<HttpHead> http;
  bool is_too_long = false;

  /// A raw command needs no terminator, so the request is complete after this idle time.
  Seconds timeout{0};
};

/// Parses `bytes`, assuming that no more data follows.
Request read_request(std::string_view bytes);

}  // namespace sluice::api
