#pragma once

#include <asio/ip/tcp.hpp>
#include <functional>
#include <optional>
#include <vector>

#include "controller/host/setup.hpp"
#include "controller/host/socket_link.hpp"

namespace gfpulse::host {

// One sender at a time; a new one displaces the last.
class TcpLink final : public SocketLink<controller::SenderBytes, controller::SenderGone> {
 public:
  // What to tell a sender from another host in place of serving it, if such senders are kept out now.
  using KeepOut = std::function<std::optional<std::string_view>()>;

  // Throws ListenError.
  TcpLink(Loop& loop, const Setup& setup, KeepOut keep_out);

 private:
  void admit(asio::ip::tcp::socket socket);

  Loop& loop_;
  KeepOut keep_out_;
  std::vector<asio::ip::tcp::acceptor> acceptors_;
};

}  // namespace gfpulse::host
