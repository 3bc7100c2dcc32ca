#include "rig/client.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <csignal>
#include <deque>
#include <stdexcept>
#include <thread>

namespace gfpulse::live {
namespace {

constexpr std::size_t input_capacity = 1023;

bool becomes(int descriptor, short ready) {
  pollfd watched{.fd = descriptor, .events = ready};
  return ::poll(&watched, 1, patience.count()) == 1;
}

template <class Address>
std::optional<Client> connected(int family, const Address& address) {
  posix::Descriptor socket(posix::checked(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return std::nullopt;
  }
  const int on = 1;
  const timeval limit{.tv_sec = patience.count() / 1000};
  ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  return Client(std::move(socket));
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(milliseconds(5));
  }
  return true;
}

std::optional<Client> Client::to_port(std::uint16_t port, const char* address) {
  sockaddr_in peer{.sin_family = AF_INET, .sin_port = htons(port)};
  ::inet_pton(AF_INET, address, &peer.sin_addr);
  return connected(AF_INET, peer);
}

std::optional<Client> Client::to_path(const std::filesystem::path& path) {
  sockaddr_un peer{.sun_family = AF_UNIX};
  path.native().copy(peer.sun_path, sizeof peer.sun_path - 1);
  return connected(AF_UNIX, peer);
}

bool Client::send(std::string_view bytes) const {
  std::signal(SIGPIPE, SIG_IGN);
  return ::write(stream_.get(), bytes.data(), bytes.size()) == std::ssize(bytes);
}

bool Client::receive() {
  if (!becomes(stream_.get(), POLLIN)) {
    throw std::runtime_error("silence after: " +
                             heard_.substr(heard_.size() - std::min<std::size_t>(heard_.size(), 500)));
  }
  std::array<char, 4096> bytes{};
  const auto count = ::read(stream_.get(), bytes.data(), bytes.size());
  heard_.append(bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
  return count > 0;
}

std::string Client::next_line() {
  while (heard_.find('\n', consumed_) == std::string::npos) {
    if (!receive()) {
      throw std::runtime_error("closed after: " + heard_);
    }
  }
  const std::size_t start = std::exchange(consumed_, heard_.find('\n', consumed_) + 1);
  return heard_.substr(start, heard_.find_first_of("\r\n", start) - start);
}

std::string Client::await(std::string_view part) {
  std::string line = next_line();
  while (!has(line, part)) {
    line = next_line();
  }
  return line;
}

std::string Client::next_reply() {
  std::string line = next_line();
  while (line != "ok" && !line.starts_with("error:") && !line.starts_with("busy:")) {
    line = next_line();
  }
  return line;
}

std::string Client::command(std::string_view line) {
  send(fmt::format("{}\n", line));
  return next_reply();
}

int Client::stream(std::string_view job) {
  std::deque<std::size_t> unanswered;
  std::size_t in_flight = 0;
  int accepted = 0;
  while (!job.empty() || !unanswered.empty()) {
    std::size_t batch = 0;
    for (std::size_t end = job.find('\n'); end != std::string_view::npos && in_flight + end < input_capacity;
         end = job.find('\n', batch)) {
      unanswered.push_back(end + 1 - batch);
      batch = end + 1;
    }
    send(job.substr(0, batch));
    job.remove_prefix(batch);
    in_flight += batch;
    do {
      accepted += next_reply() == "ok" ? 1 : 0;
      in_flight -= unanswered.at(0);
      unanswered.pop_front();
    } while (!unanswered.empty() && heard_.find("ok\r\n", consumed_) != std::string::npos);
  }
  return accepted;
}

std::string Client::status() {
  send("?");
  return await("|MPos:");
}

std::string Client::await_status(std::string_view part) {
  std::string report;
  if (!eventually([&] { return has(report = status(), part); })) {
    throw std::runtime_error(fmt::format("no {} in {}", part, report));
  }
  return report;
}

bool Client::is_closed_by_peer() {
  while (becomes(stream_.get(), POLLIN)) {
    if (!receive()) {
      return true;
    }
  }
  return false;
}

Listener::Listener(std::uint16_t port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const int reuse = port == 0 ? 0 : 1;
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  posix::checked(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
  posix::checked(::listen(socket_.get(), SOMAXCONN), "listen");
  ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
  port_ = ntohs(address.sin_port);
}

Client Listener::accept() const {
  if (!becomes(socket_.get(), POLLIN)) {
    throw std::runtime_error("nobody connected");
  }
  return Client(posix::Descriptor(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)));
}

}  // namespace gfpulse::live
