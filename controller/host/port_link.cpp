#include "controller/host/port_link.hpp"

#include <fmt/core.h>

#include "controller/host/accepting.hpp"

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
  if (client_) {
    client_->notice_hang_up();
  }
  if (client_) {
    return;
  }
  const auto on_bytes = [this](std::string_view bytes) { loop_.deliver(controller::PortBytes{bytes}); };
  const auto on_gone = [this] {
    client_.reset();
    loop_.deliver(controller::PortGone{});
  };
  client_ = std::make_shared<Connection>(loop_.io, socket.release(), Connection::Listener{on_bytes, on_gone});
  client_->start();
  loop_.deliver(controller::PortConnected{});
}

void PortLink::send(std::string_view text) {
  if (client_) {
    client_->send(text);
  }
}

void PortLink::flush() {
  if (client_) {
    client_->flush();
  }
}

void PortLink::drop() {
  if (client_) {
    std::exchange(client_, nullptr)->close();
  }
}

}  // namespace gfpulse::host
