#include "controller/host/port_link.hpp"

#include <fmt/core.h>

#include <utility>

namespace gfpulse::host {

PortLink::PortLink(Loop& loop, const std::optional<Path>& state_folder, const Logger& log)
    : loop_(loop), acceptor_(loop.io) {
  if (!state_folder) {
    return;
  }
  const Path path = *state_folder / "grbl.ctl";
  try {
    listen(path);
  } catch (const std::system_error& error) {
    log.write(LogLevel::error,
              fmt::format("no controller port at {}: {}", path.string(), error.code().message()));
  }
}

void PortLink::listen(const Path& path) {
  using std::filesystem::perms;
  remove(path);
  acceptor_.open();
  acceptor_.bind(path.string());
  permissions(path, perms::owner_read | perms::owner_write);  // Nobody can connect before the listen.
  acceptor_.listen();
  keep_accepting(acceptor_,
                 [this](asio::local::stream_protocol::socket socket) { admit(std::move(socket)); });
}

void PortLink::admit(asio::local::stream_protocol::socket socket) {
  if (!is_taken()) {
    serve(loop_, socket.release());
    loop_.deliver(controller::PortConnected{});
  }
}

}  // namespace gfpulse::host
