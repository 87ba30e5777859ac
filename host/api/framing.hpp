// Serializes a response in the protocol of its request: raw TCP, HTTP or WebSocket.
#pragma once

#include "host/api/request.hpp"

namespace sluice::api {

enum class Status : u16 {
  ok = 200,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  request_too_large = 431,
};

struct Response {
  Status status;
  std::string text;                                ///< The error message unless `status` is `ok`.
  std::optional<std::string_view> content_type{};  ///< Unset for a command's records.
};

std::string frame_response(const Request& request, const Response& response);

}  // namespace sluice::api
