#pragma once

#include <stdexcept>

#include "tests/harness/client.hpp"
#include "tests/harness/process.hpp"
#include "tests/harness/wait_until.hpp"

namespace sluice::test {

/// A server process. The constructor waits until it accepts connections on `port`.
struct Daemon : Process {
  Daemon(const std::string& command, u16 port) : Process(command) {
    wait_until([&] { return !is_running() || connect_to(port); });
    if (!is_running()) throw std::runtime_error(command + ": " + out() + err());
  }
};

}  // namespace sluice::test
