#include "host/api/documents.hpp"

#include "host/api/metrics.hpp"
#include "host/api/page.hpp"
#include "host/api/status.hpp"

namespace sluice::api {

std::optional<Response> make_document(std::string_view name, const DocumentSources& sources,
                                      bool includes_confidential) {
  if (name == "status.json") {
    const Snapshot snapshot = sources.statistics.snapshot();
    Json status = make_public_status(snapshot, sources.timeline);
    if (includes_confidential) add_confidential_status(status, snapshot, sources.log);
    return Response{Status::ok, status.dump() + '\n', "application/json"};
  }
  if (name == "metrics") {
    const Snapshot snapshot = sources.statistics.snapshot();
    std::string text = format_public_metrics(snapshot);
    if (includes_confidential) text += format_confidential_metrics(snapshot);
    return Response{Status::ok, std::move(text), "text/plain; version=0.0.4"};
  }
  const PageFile* const file = find_page_file(name.empty() ? "index.html" : name);
  if (file == nullptr) return std::nullopt;
  return Response{Status::ok, std::string{file->text}, file->get_media_type()};
}

}  // namespace sluice::api
