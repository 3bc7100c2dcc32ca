#pragma once

#include <asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "controller/host/connection.hpp"
#include "controller/host/loop.hpp"
#include "controller/host/sender_link.hpp"
#include "controller/host/setup.hpp"

namespace gfpulse::host {

// One sender at a time; a new one displaces the last.
class TcpLink final : public SenderLink {
 public:
  using KeepOut = std::function<std::optional<std::string_view>()>;

  // Throws ListenError.
  TcpLink(Loop& loop, const Setup& setup, KeepOut keep_out);

  void send(std::string_view text) override;
  void flush() override;
  void drop(Duration patience) override;

 private:
  void admit(asio::ip::tcp::socket socket);

  Loop& loop_;
  KeepOut keep_out_;
  std::vector<asio::ip::tcp::acceptor> acceptors_;
  std::shared_ptr<Connection> sender_;
};

}  // namespace gfpulse::host
