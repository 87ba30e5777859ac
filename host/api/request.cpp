#include "host/api/request.hpp"

#include <algorithm>
#include <cctype>

#include "host/api/commands.hpp"
#include "host/util/strings.hpp"

namespace sluice::api {
namespace {

constexpr Seconds no_timeout = Seconds::max();
constexpr Seconds short_timeout{0.05};
constexpr Seconds long_timeout{0.5};  // For requests that are harmful if truncated.

/// Reads "command", "command|parameter" or "command|parameter|", or the same with slashes.
void read_command(std::string_view text, char separator, Request& request) {
  auto [command, parameter] = split_once(text, separator);
  if (parameter && parameter->ends_with(separator)) parameter->remove_suffix(1);
  request.command = command;
  request.parameter = parameter;
}

Seconds get_raw_request_timeout(std::string_view text, const Request& request) {
  if (const Command* command = find_command(request.command)) {
    const bool is_terminated = text.ends_with('|') && std::ranges::count(text, '|') > 1;
    if (!command->takes_parameter || is_terminated) return Seconds{0};
    return command->kind == CommandKind::control ? long_timeout : short_timeout;
  }
  const auto has_prefix = [&](const Command& command) { return command.name.starts_with(text); };
  const bool is_incomplete = std::ranges::any_of(get_commands(), has_prefix) ||
                             std::string_view{"GET /"}.starts_with(text);
  return is_incomplete ? no_timeout : short_timeout;
}

/// Returns whether `text` includes the blank line that terminates the headers.
bool read_headers(std::string_view text, HttpHead& http) {
  while (true) {
    const auto [line, rest] = split_once(text, '\n');
    if (!rest) return false;
    if (trim(line).empty()) return true;
    const auto [name, value] = split_once(line, ':');
    http.headers.emplace(to_lower(trim(name)), trim(value.value_or("")));
    text = *rest;
  }
}

}  // namespace

std::string_view HttpHead::get_header(std::string_view name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? std::string_view{found->second} : "";
}

Request read_request(std::string_view bytes) {
  Request request;
  const auto [first_line, rest] = split_once(bytes.substr(0, max_request_size), '\n');
  const auto [line, after_nul] = split_once(first_line, '\0');
  const bool is_line_complete = rest || after_nul;

  const std::vector<std::string_view> tokens = split(line, ' ');
  if (tokens.size() >= 2 && tokens[1].starts_with('/') &&
      std::isupper(static_cast<u8>(tokens[0][0])) != 0) {
    read_command(split_once(tokens[1].substr(1), '?').first, '/', request);
    if (request.parameter == "") request.parameter.reset();
    if (tokens.size() == 2 && tokens[0] == "GET") {
      // ccminer's clients may omit the HTTP version. They get a raw response.
      if (!is_line_complete) request.timeout = long_timeout;
    } else {
      request.http = {std::string{tokens[0]}, {}};
      if (!read_headers(rest.value_or(""), *request.http)) request.timeout = no_timeout;
    }
  } else {
    read_command(trim(line), '|', request);
    if (!is_line_complete) request.timeout = get_raw_request_timeout(line, request);
  }

  if (bytes.size() > max_request_size && request.timeout != Seconds{0}) {
    request.is_too_long = true;
    request.timeout = Seconds{0};
  }
  return request;
}

}  // namespace sluice::api
