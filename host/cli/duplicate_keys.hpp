#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice::cli {

struct DuplicateKey {
  std::string key;
  std::size_t line_number;
};

/// Returns the first key that an object in `json` repeats, ignoring case. `json` must be valid.
/// Keys that start with '_' are comments and may repeat, which jansson's own check cannot allow.
std::optional<DuplicateKey> find_duplicate_key(std::string_view json);

}  // namespace sluice::cli
