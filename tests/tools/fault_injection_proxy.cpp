#include "tests/tools/fault_injection_proxy.hpp"

#include "tests/harness/client.hpp"

namespace sluice::test {

FaultInjectionProxy::FaultInjectionProxy(u16 server_port, u64 seed)
    : server_port_(server_port),
      random_(seed),
      thread_([this](const std::stop_token& stop) { run_event_loop(stop); }) {}

bool FaultInjectionProxy::inject_fault(Fault fault) {
  const std::scoped_lock lock{mutex_};
  if (connections_.empty() || connections_.back().is_half_open) return false;
  ProxiedConnection& connection = connections_.back();
  if (fault == Fault::drop) connection.client.disconnect();
  if (fault == Fault::half_open) connection.is_half_open = true;
  if (fault == Fault::split) connection.splits_next_write = true;
  if (fault == Fault::merge) connection.flush_time = now() + Seconds{0.04};
  wakeup_.signal();
  return true;
}

void FaultInjectionProxy::run_event_loop(const std::stop_token& stop) {
  const std::stop_callback wake{stop, [&] { wakeup_.signal(); }};
  while (!stop.stop_requested()) {
    std::unique_lock lock{mutex_};
    while (std::optional<Socket> client = listener_.accept()) {
      connections_.push_back({std::move(*client), connect_to(server_port_).value()});
    }
    for (ProxiedConnection& connection : connections_) forward_data(connection);
    connections_.remove_if([](const ProxiedConnection& connection) {
      return !connection.client.is_open() || !connection.server.is_open();
    });

    std::vector<pollfd> poll_set{listener_.interest()};
    Time deadline = never;
    for (const ProxiedConnection& connection : connections_) {
      poll_set.insert(poll_set.end(), {connection.client.interest(), connection.server.interest()});
      if (!connection.buffered.empty() && !connection.is_half_open)
        deadline = std::min(deadline, connection.flush_time);
    }
    lock.unlock();
    wakeup_.wait_until(deadline, poll_set);
  }
}

void FaultInjectionProxy::forward_data(ProxiedConnection& connection) {
  const std::string from_client = connection.client.read();
  connection.buffered += connection.server.read();
  connection.client.flush();
  connection.server.flush();
  if (connection.is_half_open) return;

  connection.server.write(from_client);
  if (connection.buffered.empty() || now() < connection.flush_time) return;
  std::size_t size = connection.buffered.size();
  if (std::exchange(connection.splits_next_write, false)) {
    size = random_() % size;
    connection.flush_time = now() + Seconds{0.003};
  }
  connection.client.write(std::string_view{connection.buffered}.substr(0, size));
  connection.buffered.erase(0, size);
}

}  // namespace sluice::test
