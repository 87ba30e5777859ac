#include "host/api/page.hpp"

#include <algorithm>
#include <array>

namespace sluice::api {
namespace {

constexpr std::array files{
#include "dashboard_files.inc"
};

}  // namespace

std::string_view PageFile::get_media_type() const {
  if (name.ends_with(".html")) return "text/html";
  if (name.ends_with(".css")) return "text/css";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript";
}

const PageFile* find_page_file(std::string_view name) {
  const auto* const found = std::ranges::find(files, name, &PageFile::name);
  return found != files.end() ? found : nullptr;
}

}  // namespace sluice::api
