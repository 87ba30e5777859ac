#include "host/api/browser.hpp"

#include <algorithm>
#include <array>

#include "host/api/access.hpp"
#include "host/net/ipv4.hpp"
#include "host/util/strings.hpp"

namespace sluice::api {
namespace {

/// Guards against DNS rebinding: the owner of a public name can resolve it to this machine, which
/// makes their page same-origin.
bool is_trusted_host(std::string_view host, const Settings& settings) {
  const std::string name = to_lower(split_once(host, ':').first);
  constexpr std::array local_suffixes{".localhost", ".local", ".lan", ".internal", ".home.arpa"};
  return std::ranges::contains(settings.hosts, name) || Ipv4::parse(name) || !name.contains('.') ||
         std::ranges::any_of(local_suffixes,
                             [&](const char* suffix) { return name.ends_with(suffix); });
}

/// A page can change its User-Agent and omit its Referer, but a browser adds Accept-Language.
bool is_from_browser(const HttpHead& http) {
  constexpr std::array browser_headers{"origin", "referer", "sec-fetch-site", "accept-language"};
  return http.get_header("user-agent").starts_with("Mozilla/") ||
         std::ranges::any_of(browser_headers,
                             [&](const char* name) { return http.headers.contains(name); });
}

}  // namespace

std::optional<std::string_view> find_cross_site_error(const HttpHead& http,
                                                      const Settings& settings) {
  // A remote non-browser client, such as Prometheus, may use this machine's public name.
  if (!is_trusted_host(http.get_header("host"), settings) &&
      (is_from_browser(http) || get_bind_address(settings).is_loopback())) {
    return "the Host header is a public DNS name that --api-hosts does not list";
  }
  const std::string origin = to_lower(http.get_header("origin"));
  if (http.headers.contains("sec-websocket-key") && !origin.empty() &&
      origin != "http://" + to_lower(http.get_header("host")) &&
      !std::ranges::contains(settings.origins, origin)) {
    return "the WebSocket's Origin header is a site that --api-origins does not list";
  }
  return std::nullopt;
}

RequestSource classify_sender(const HttpHead& http, const Settings& settings) {
  const std::string_view host = http.get_header("host");
  if (!is_trusted_host(host, settings)) return RequestSource::cross_site_page;

  if (const std::string_view site = http.get_header("sec-fetch-site"); !site.empty()) {
    if (site != "same-origin" && site != "none") return RequestSource::cross_site_page;
    if (http.get_header("origin").empty()) return RequestSource::user;
  }
  const std::string own_origin = "http://" + std::string{host};
  if (const std::string_view origin = http.get_header("origin"); !origin.empty()) {
    return origin == own_origin ? RequestSource::user : RequestSource::cross_site_page;
  }
  if (const std::string_view referrer = http.get_header("referer"); !referrer.empty()) {
    return referrer.starts_with(own_origin + '/') ? RequestSource::user
                                                  : RequestSource::cross_site_page;
  }
  // Over plain HTTP to another machine, an <img> request can omit all of these headers.
  return http.get_header("user-agent").starts_with("Mozilla/") ? RequestSource::unknown_page
                                                               : RequestSource::user;
}

}  // namespace sluice::api
