#pragma once

#include <asio/local/stream_protocol.hpp>
#include <memory>
#include <optional>
#include <string_view>

#include "controller/host/connection.hpp"
#include "controller/host/logger.hpp"
#include "controller/host/loop.hpp"

namespace gfpulse::host {

// The controller port: a Unix socket in the state folder, for one client, who keeps it until it hangs up.
class PortLink {
 public:
  // A socket that cannot be made is logged; the controller works without it.
  PortLink(Loop& loop, const std::optional<Path>& state_folder, const Logger& log);

  void send(std::string_view text);
  void flush();
  void drop();

 private:
  void listen(const Path& path);
  void admit(asio::local::stream_protocol::socket socket);

  Loop& loop_;
  asio::local::stream_protocol::acceptor acceptor_;
  std::shared_ptr<Connection> client_;
};

}  // namespace gfpulse::host
