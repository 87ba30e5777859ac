// Prints docs/options.md.
#include <iostream>

#include "host/cli/help.hpp"

int main() { std::cout << sluice::cli::format_option_reference(); }
