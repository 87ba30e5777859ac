#pragma once

#include <string_view>

namespace sluice {

inline constexpr std::string_view program_version = SLUICE_VERSION;

/// The client name that is sent to pools.
inline constexpr std::string_view user_agent = "sluice/" SLUICE_VERSION;

}  // namespace sluice
