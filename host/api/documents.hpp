// The HTTP resources other than ccminer's commands: the dashboard, /status.json and /metrics.
#pragma once

#include "host/api/framing.hpp"
#include "host/api/timeline.hpp"
#include "host/mining/statistics.hpp"
#include "host/util/log.hpp"

namespace sluice::api {

/// The data sources of the documents.
struct DocumentSources {
  const Statistics& statistics;
  const Timeline& timeline;
  const Log& log;
};

/// Returns `nullopt` if no document has `name`.
std::optional<Response> make_document(std::string_view name, const DocumentSources& sources,
                                      bool includes_confidential);

}  // namespace sluice::api
