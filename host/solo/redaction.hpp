#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sluice::solo {

/// Returns the first `max_size` bytes of `text` with "***" in place of each of `secrets`, and of
/// each prefix of one that has at least 8 characters. Matching ignores case, and each character
/// may be literal or have a JSON, URL or HTML escape.
std::string redact_secrets(std::string_view text, std::span<const std::string> secrets,
                           std::size_t max_size = std::string::npos);

}  // namespace sluice::solo
