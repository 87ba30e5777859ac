// The files of host/dashboard/, which the build embeds in the program.
#pragma once

#include <string_view>

namespace sluice::api {

struct PageFile {
  std::string_view name;
  std::string_view text;

  std::string_view get_media_type() const;
};

/// Returns null if no file has `name`.
const PageFile* find_page_file(std::string_view name);

}  // namespace sluice::api
