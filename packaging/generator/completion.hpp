// Shell completion scripts for sluice's options and their algorithm and file arguments.
#pragma once

#include <string>

namespace sluice::packaging {

std::string generate_bash_completion();
std::string generate_zsh_completion();
std::string generate_fish_completion();

}  // namespace sluice::packaging
