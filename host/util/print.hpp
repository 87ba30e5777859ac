#pragma once

#include <cerrno>
#include <cstdio>
#include <format>
#include <system_error>

namespace sluice {

/// `std::print`, which GCC 13 lacks. Throws `std::system_error` if the write to `stream` fails.
template <class... Arguments>
void print_to(std::FILE* stream, std::format_string<Arguments...> pattern,
              Arguments&&... arguments) {
  const std::string text = std::format(pattern, std::forward<Arguments>(arguments)...);
  if (std::fputs(text.c_str(), stream) == EOF) {
    throw std::system_error(errno, std::generic_category(), "write failed");
  }
}

}  // namespace sluice
