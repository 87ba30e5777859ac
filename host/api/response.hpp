#pragma once

#include "host/api/commands.hpp"
#include "host/api/documents.hpp"

namespace sluice::api {

/// Checks `request` against `allowed` and the cross-site rules, and then runs its command or
/// generates its document.
Response handle_request(const Request& request, const Settings& settings, const CommandSet& allowed,
                        const ApiContext& api_context, const DocumentSources& sources);

}  // namespace sluice::api
