#pragma once

#include <format>
#include <string>

#include "host/util/strings.hpp"

namespace sluice::api {

/// Builds one `KEY=value;KEY=value|` record of a response.
class Record {
 public:
  template <class Value>
  Record& operator()(std::string_view key, const Value& value) {
    return (*this)(key, "{}", value);
  }

  /// ccminer's format has no quoting, so separators and control characters are written as \xNN.
  template <class Value>
  Record& operator()(std::string_view key, std::format_string<const Value&> format,
                     const Value& value) {
    std::string escaped = escape_unprintable(std::format(format, value));
    escaped = replace_all(replace_all(std::move(escaped), ";", "\\x3b"), "|", "\\x7c");
    text_ += std::format("{}{}={}", text_.empty() ? "" : ";", key, escaped);
    return *this;
  }

  std::string to_string() const { return text_ + '|'; }

 private:
  std::string text_;
};

}  // namespace sluice::api
