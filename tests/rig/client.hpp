#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "controller/host/posix/descriptor.hpp"

namespace gfpulse::live {

using std::chrono::milliseconds;

// Only a failing test waits this long.
inline constexpr milliseconds patience{10'000};

bool eventually(const std::function<bool()>& condition);

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The test's end of a socket or a terminal. What does not arrive in time is an exception.
class Client {
 public:
  explicit Client(posix::Descriptor stream) : stream_(std::move(stream)) {}

  // Empty if nobody listens there.
  static std::optional<Client> to_port(std::uint16_t port, const char* address = "127.0.0.1");
  static std::optional<Client> to_path(const std::filesystem::path& path);

  // False once the other end has closed.
  bool send(std::string_view bytes) const;

  // Without its line end.
  std::string next_line();

  // The next line that contains `part`, without its line end. Those before it are passed over.
  std::string await(std::string_view part);

  // Sends a line and returns its `ok` or its error.
  std::string command(std::string_view line);

  // Sends the lines as a character-counting sender does, and returns how many were answered `ok`.
  int stream(std::string_view job);

  std::string status();
  std::string await_status(std::string_view part);

  // Reads to the end of the stream.
  bool is_closed_by_peer();

  const std::string& heard() const { return heard_; }

 private:
  bool receive();
  std::string next_reply();

  posix::Descriptor stream_;
  std::string heard_;
  std::size_t consumed_ = 0;
};

// A TCP port on loopback. Given 0, the system chooses it.
class Listener {
 public:
  explicit Listener(std::uint16_t port = 0);

  std::uint16_t port() const { return port_; }
  int descriptor() const { return socket_.get(); }
  Client accept() const;

 private:
  posix::Descriptor socket_;
  std::uint16_t port_;
};

}  // namespace gfpulse::live
