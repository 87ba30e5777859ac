// Usage: sluice_generator NAME
// Prints the installed file NAME, generated from the option table and the algorithm registry.
#include <iostream>
#include <map>

#include "packaging/generator/completion.hpp"
#include "packaging/generator/manual_page.hpp"

int main(int argc, char** argv) {
  using namespace sluice::packaging;
  const std::map<std::string_view, std::string (*)()> generators{
      {"sluice.1", generate_manual_page},
      {"sluice.bash", generate_bash_completion},
      {"sluice.zsh", generate_zsh_completion},
      {"sluice.fish", generate_fish_completion}};
  if (argc != 2 || !generators.contains(argv[1])) {
    std::cerr << "Usage: sluice_generator NAME, where NAME is a file that packaging/CMakeLists.txt "
                 "lists.\n";
    return 1;
  }
  std::cout << generators.find(argv[1])->second();
}
