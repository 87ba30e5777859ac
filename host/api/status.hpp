// The document at /status.json, which docs/dashboard.md describes.
#pragma once

#include "host/api/timeline.hpp"
#include "host/util/json.hpp"
#include "host/util/log.hpp"

namespace sluice::api {

/// Returns the members for a client that is allowed `summary` and `threads`.
Json make_public_status(const Snapshot& snapshot, const Timeline& timeline);

/// Adds the members that can contain a pool or a wallet: `pools` and the log's `events`.
void add_confidential_status(Json& status, const Snapshot& snapshot, const Log& log);

}  // namespace sluice::api
