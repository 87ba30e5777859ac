// Parsers for option values. They throw InvalidInputError, which states the expected format.
#pragma once

#include <limits>

#include "host/cli/options.hpp"
#include "host/util/errors.hpp"
#include "host/util/strings.hpp"

namespace sluice::cli {

inline constexpr i64 max_integer_value = std::numeric_limits<i32>::max();

// A number may have the suffix `unit`, as in "100W". `unit` is in lower case.
i64 read_integer(std::string_view text, i64 min_value, i64 max_value, std::string_view unit = "");
double read_positive(std::string_view text);

/// Parses a number >= 0. -1 is read as 0.
double read_non_negative(std::string_view text, std::string_view unit = "");
u64 read_limit(std::string_view text, std::string_view unit = "");

/// Parses hashes per second, with an optional suffix K, M or G.
double read_rate(std::string_view text);

/// Parses a bit mask, in decimal or with "0x". Returns `nullopt` for 0 and -1.
std::optional<u64> read_mask(std::string_view text);

/// Returns the absolute path of a readable file.
std::string read_existing_file(std::string_view text);

/// Requires valid UTF-8, as a JSON string does.
std::string read_text(std::string_view text);

/// Removes the leading and trailing ASCII and Unicode white space that copying from a web page
/// adds.
std::string_view trim_pasted_text(std::string_view text);

/// Parses and trims a user name or a wallet address.
std::string read_user(std::string_view text);

/// Whether `text` looks like a URL, a login, or several arguments that were quoted as one. An error
/// message must not repeat such text.
bool may_contain_secret(std::string_view text);

const Algorithm* read_algorithm(std::string_view text);

/// Converts a ccminer intensity to hashes per batch.
u64 read_intensity(std::string_view text);

/// Parses "BLOCKSxTHREADS" or "auto".
LaunchGrid read_grid(std::string_view text);

/// Parses a non-empty comma-separated list.
template <class ReadItem>
auto read_list(std::string_view text, const ReadItem& read_item) {
  std::vector<decltype(read_item(text))> items;
  for (const std::string_view item : split(text, ',')) items.push_back(read_item(item));
  if (items.empty()) throw InvalidInputError("the list is empty");
  return items;
}

/// Parses "USER:PASSWORD".
Login read_login(std::string_view text);

}  // namespace sluice::cli
