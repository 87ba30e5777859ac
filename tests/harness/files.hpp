#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace sluice::test {

/// Empty if there is no such file.
inline std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return text.str();
}

/// Writes atomically, since another process may be reading `path`.
inline void write_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path temporary_path = path.string() + '.' + std::to_string(gettid());
  std::filesystem::create_directories(path.parent_path());
  std::ofstream{temporary_path} << text;
  std::filesystem::rename(temporary_path, path);
}

/// Creates a directory. The destructor removes it recursively.
class TemporaryDirectory {
 public:
  TemporaryDirectory() {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("mkdtemp failed for " + path_);
  }
  TemporaryDirectory(TemporaryDirectory&&) = delete;
  ~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(std::string_view name) const { return path_ + '/' + std::string{name}; }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const {
    write_file(*this / name, text);
    return *this / name;
  }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "sluice-XXXXXX";
};

}  // namespace sluice::test
