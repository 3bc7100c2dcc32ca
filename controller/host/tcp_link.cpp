#include "controller/host/tcp_link.hpp"

#include <fmt/core.h>
#include <netinet/tcp.h>

#include <asio/ip/v6_only.hpp>

#include "controller/host/errors.hpp"

namespace gfpulse::host {
namespace {

using asio::ip::tcp;

// The kernel would queue megabytes for a sender that has stopped reading, and so hide it for minutes.
constexpr int most_unsent_bytes = 2048;

tcp::acceptor listening_on(asio::io_context& io, const tcp::endpoint& endpoint) {
  tcp::acceptor acceptor(io, endpoint.protocol());
  acceptor.set_option(tcp::acceptor::reuse_address(true));
  if (endpoint.address().is_v6()) {
    acceptor.set_option(asio::ip::v6_only(false));
  }
  acceptor.bind(endpoint);
  acceptor.listen();
  return acceptor;
}

bool system_lacks_address(const std::error_code& error) {
  return error.value() == EAFNOSUPPORT || error.value() == EADDRNOTAVAIL;
}

asio::ip::address unmapped(const asio::ip::address& address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    return make_address_v4(asio::ip::v4_mapped, address.to_v6());
  }
  return address;
}

}  // namespace

TcpLink::TcpLink(Loop& loop, const Setup& setup, KeepOut keep_out)
    : loop_(loop), keep_out_(std::move(keep_out)) {
  for (const std::string& address : setup.addresses) {
    try {
      acceptors_.push_back(listening_on(loop.io, {asio::ip::make_address(address), *setup.port}));
    } catch (const std::system_error& error) {
      if (acceptors_.empty() || !system_lacks_address(error.code())) {
        throw ListenError(
            fmt::format("cannot listen on {} port {}: {}", address, *setup.port, error.code().message()));
      }
    }
  }
  for (tcp::acceptor& acceptor : acceptors_) {
    keep_accepting(acceptor, [this](tcp::socket socket) { admit(std::move(socket)); });
  }
}

void TcpLink::admit(tcp::socket socket) {
  std::error_code gone;
  const asio::ip::address peer = unmapped(socket.remote_endpoint(gone).address());
  if (gone) {
    return;
  }
  socket.set_option(tcp::no_delay(true), gone);
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent_bytes,
               sizeof most_unsent_bytes);

  if (const auto notice = peer.is_loopback() ? std::nullopt : keep_out_()) {
    Connection refused(loop_.io, socket.release(), {});
    refused.send(*notice);
    refused.close();
    return;
  }
  // The controller first catches up with the clock, and what it says meanwhile is for the last sender.
  loop_.catch_up();
  serve(loop_, socket.release());
  loop_.follow_up(controller::SenderConnected{peer.to_string(), peer.is_loopback()});
}

}  // namespace gfpulse::host
