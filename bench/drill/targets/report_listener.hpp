#pragma once

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <functional>
#include <optional>
#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::drill {

// The cooling service's HTTP port, on loopback.
class ReportListener {
 public:
  // Takes a report's query, followed by its secret if it has one. Returns the delay of the answer, if any.
  using Hear = std::function<std::optional<Duration>(std::string_view)>;

  ReportListener(asio::io_context& io, Hear hear);

  int port() const { return acceptor_.local_endpoint().port(); }

 private:
  void accept();

  asio::ip::tcp::acceptor acceptor_;
  Hear hear_;
};

}  // namespace gfpulse::drill
