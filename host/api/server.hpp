#pragma once

#include <list>
#include <thread>

#include "host/api/discovery.hpp"
#include "host/api/response.hpp"
#include "host/net/socket.hpp"

namespace sluice::api {

/// The server for ccminer's monitoring API. One thread serves all clients with non-blocking I/O.
class Server {
 public:
  static constexpr std::size_t max_client_count = 64;  ///< One more evicts the oldest.
  static constexpr Seconds client_timeout{5};          ///< For request plus response.

  /// If the port cannot be bound, the error is logged and mining continues without the API.
  Server(Settings settings, ApiContext api_context, const Log& log);

 private:
  struct ApiConnection {
    Socket socket;
    CommandSet allowed;
    Time expiry_time = now() + client_timeout;
    std::string received{};
    Time response_time = never;
    bool has_responded = false;
  };

  void run(const std::stop_token& stop);
  void try_listen();
  void accept_clients();
  void serve_client(ApiConnection& client);
  void log_refusal(Ipv4 client, std::string_view reason);

  Settings settings_;
  ApiContext api_context_;
  const Log& log_;
  Timeline timeline_;
  Wakeup wakeup_;
  std::optional<Listener> listener_;
  std::optional<Discovery> discovery_;
  std::list<ApiConnection> clients_;  // Oldest first.
  Time next_warning_time_{};
  std::jthread thread_;
};

}  // namespace sluice::api
