#pragma once

#include <map>
#include <string>

namespace sluice {

struct HttpRequest {
  std::string url;
  std::string body;
};

struct HttpResponse {
  long status = 0;
  std::string body{};
  std::map<std::string, std::string> headers{};  ///< Keyed by lower-case name.
};

}  // namespace sluice
