// jansson rejects a whole document for one value that it cannot represent. Pools and nodes send
// such values, and the rest of their message must not be lost.
#pragma once

#include <string>
#include <string_view>

namespace sluice {

/// In JSON text, the start of a string that holds the literal of an oversized number.
inline constexpr std::string_view oversized_number_prefix = R"("\u0000)";

/// Rewrites `text` so that jansson accepts its values:
/// - A number outside the range of i64 or double becomes a string of NUL and the number's literal.
/// - In a string, invalid UTF-8, NUL and unpaired surrogates become U+FFFD, and other control
///   characters are escaped. So no other string contains NUL.
std::string repair_json(std::string_view text);

}  // namespace sluice
