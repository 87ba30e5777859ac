// Cross-site request checks. A browser sends any open page's requests from its user's IP address.
#pragma once

#include "host/api/request.hpp"
#include "host/api/settings.hpp"

namespace sluice::api {

enum class RequestSource : u8 {
  user,          ///< A non-browser client, the address bar, or a same-origin page.
  unknown_page,  ///< A browser request with no origin headers. Other sites cannot read the
                 ///< response.
  cross_site_page,
};

RequestSource classify_sender(const HttpHead& http, const Settings& settings);

/// Returns the reason to reject a request whose response another site's page could read: by DNS
/// rebinding, or over a WebSocket, which the same-origin policy does not cover. Otherwise
/// `nullopt`.
std::optional<std::string_view> find_cross_site_error(const HttpHead& http,
                                                      const Settings& settings);

}  // namespace sluice::api
