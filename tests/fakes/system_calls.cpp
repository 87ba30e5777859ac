// Interposes the C library's `getaddrinfo` and `openlog` in a test build of sluice.
#include <dlfcn.h>
#include <netdb.h>
#include <syslog.h>

#include <thread>

#include "tests/fakes/fake_rig_directory.hpp"

using sluice::test::get_rig_file_path;
using sluice::test::read_file;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/// Resolves every name to loopback, unless the file "resolver" contains "fail" or "hang".
extern "C" int getaddrinfo(const char* /*name*/, const char* service, const addrinfo* hints,
                           addrinfo** results) {
  while (read_file(get_rig_file_path("resolver")) == "hang")
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  if (read_file(get_rig_file_path("resolver")) == "fail") return EAI_AGAIN;
  const auto real = reinterpret_cast<decltype(&getaddrinfo)>(dlsym(RTLD_NEXT, "getaddrinfo"));
  return real("127.0.0.1", service, hints, results);
}

/// Adds LOG_PERROR, which copies each syslog line to stderr.
extern "C" void openlog(const char* tag, int options, int facility) {
  reinterpret_cast<decltype(&openlog)>(dlsym(RTLD_NEXT, "openlog"))(tag, options | LOG_PERROR,
                                                                    facility);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
