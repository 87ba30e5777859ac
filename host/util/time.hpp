#pragma once

#include <chrono>

namespace sluice {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline constexpr Time never = Time::max();

inline Time now() { return std::chrono::steady_clock::now(); }

}  // namespace sluice
