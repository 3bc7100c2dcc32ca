#pragma once

#include <asio/local/stream_protocol.hpp>
#include <optional>

#include "controller/host/logger.hpp"
#include "controller/host/socket_link.hpp"

namespace gfpulse::host {

// The controller port: a Unix socket in the state folder, for one client, who keeps it until it hangs up.
class PortLink final : public SocketLink<controller::PortBytes, controller::PortGone> {
 public:
  // A socket that cannot be made is logged; the controller works without it.
  PortLink(Loop& loop, const std::optional<Path>& state_folder, const Logger& log);

 private:
  void listen(const Path& path);
  void admit(asio::local::stream_protocol::socket socket);

  Loop& loop_;
  asio::local::stream_protocol::acceptor acceptor_;
};

}  // namespace gfpulse::host
