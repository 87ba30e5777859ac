#pragma once

#include <string>

namespace sluice::packaging {

/// sluice(1), in roff.
std::string generate_manual_page();

}  // namespace sluice::packaging
