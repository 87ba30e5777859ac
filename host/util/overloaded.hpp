#pragma once

namespace sluice {

/// Combines lambdas into one overload set, for `std::visit`.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

}  // namespace sluice
