#include "host/api/response.hpp"

#include <format>

#include "host/api/browser.hpp"

namespace sluice::api {
namespace {

bool is_allowed_for_source(RequestSource source, CommandKind kind) {
  if (kind == CommandKind::control) return source == RequestSource::user;
  return kind == CommandKind::stats || source != RequestSource::cross_site_page;
}

/// A document requires permission for the commands whose data it contains.
Response handle_document_request(const Request& request, const Settings& settings,
                                 const CommandSet& allowed, const DocumentSources& sources) {
  std::optional<Response> response;
  if (request.http && !request.parameter) {
    const bool includes_confidential =
        allowed.contains("pool") &&
        is_allowed_for_source(classify_sender(*request.http, settings), CommandKind::confidential);
    response = make_document(request.command, sources, includes_confidential);
  }
  if (!response) return {Status::not_found, "no such command; /help lists them"};
  if (!allowed.contains("summary") || !allowed.contains("threads")) {
    return {
        Status::forbidden,
        std::format("/{} is for addresses that are allowed summary and threads; see --api-groups",
                    request.command)};
  }
  return std::move(*response);
}

}  // namespace

Response handle_request(const Request& request, const Settings& settings, const CommandSet& allowed,
                        const ApiContext& api_context, const DocumentSources& sources) {
  if (request.is_too_long) {
    return {Status::request_too_large,
            std::format("a request may have {} bytes at most", max_request_size)};
  }
  if (request.http && request.http->method != "GET") {
    return {Status::method_not_allowed, "only GET is served"};
  }
  if (const auto error =
          request.http ? find_cross_site_error(*request.http, settings) : std::nullopt) {
    return {Status::forbidden, std::string{*error}};
  }
  const Command* const command = find_command(request.command);
  if (command == nullptr) return handle_document_request(request, settings, allowed, sources);
  if (!allowed.contains(command->name)) {
    return {Status::forbidden,
            std::format("{} is not allowed from this address; see --api-remote and --api-allow",
                        command->name)};
  }
  if (request.http &&
      !is_allowed_for_source(classify_sender(*request.http, settings), command->kind)) {
    return {Status::forbidden,
            std::format("{} is not served to what may be another site's page", command->name)};
  }
  return {Status::ok, command->run({api_context, request.parameter, allowed})};
}

}  // namespace sluice::api
