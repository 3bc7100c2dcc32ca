#include "supervisor.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <filesystem>

#include "built_program.hpp"
#include "controller/host/posix/files.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::sink {
namespace {

constexpr const char* state_folder = "/run/forgefirm";
constexpr const char* transcript = "/run/forgefirm/transcript";

// Port 80 of the test's private loopback.
posix::Descriptor listen_for_reports() {
  posix::Descriptor listener(posix::checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  const int yes = 1;
  ::setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(80), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  posix::checked(::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "bind");
  posix::checked(::listen(listener.get(), 4), "listen");
  return listener;
}

void publish_verdict(bool armed) {
  const double now = to_seconds(std::chrono::steady_clock::now().time_since_epoch());
  posix::replace_file("/run/forgefirm/cooling.state",
                      fmt::format(R"({{"ts_mono":{:.3f},"fire_ok":true,"verdict":"OK","hold":false,)"
                                  R"("resume_ok":true,"armed":{}}})",
                                  now - 0.01, armed));
}

}  // namespace

Supervisor::Supervisor(std::optional<int> pulse_descriptor) : listener_(listen_for_reports()) {
  std::filesystem::remove_all(state_folder);
  std::filesystem::create_directory(state_folder);
  publish_verdict(false);
  posix::replace_file("/run/forgefirm/forgefirm.conf", "rail_settle_s = 0.1\n");

  std::array<int, 2> ends{};
  posix::checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
  const posix::Descriptor their_input(ends[0]);
  input_ = posix::Descriptor(ends[1]);
  posix::replace_file(transcript, "");
  const posix::Descriptor output = posix::open_file(transcript, O_WRONLY | O_APPEND);

  // The deepest queue, since the device is a thread here and a busy host can hold it up.
  posix::Launch launch{.arguments = {tests::built_program("gfcontroller")},
                       .environment = {{"GFSINK", "/dev/glowforge"},
                                       {"GFSINK_DEPTH_MS", "580"},
                                       {"GFHOME_CONF", "/run/forgefirm/forgefirm.conf"},
                                       {"FFLOG_STDERR", "1"}},
                       .folder = state_folder,
                       .input = their_input.get(),
                       .output = output.get(),
                       .errors = output.get()};
  if (pulse_descriptor) {
    launch.environment["GF_PULSE_FD"] = std::to_string(*pulse_descriptor);
    launch.inherited = {*pulse_descriptor};
  }
  controller_.emplace(launch);
  cooling_ = std::thread([this] { play_cooling_engine(); });
}

Supervisor::~Supervisor() {
  over_ = true;
  cooling_.join();
}

void Supervisor::send(std::string_view text) const {
  posix::write_all(input_.get(), text, "the controller's input");
}

std::string Supervisor::heard() { return posix::read_file(transcript); }

void Supervisor::play_cooling_engine() const {
  constexpr std::string_view answer = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
  for (bool armed = false; !over_; publish_verdict(armed)) {
    pollfd waiting{.fd = listener_.get(), .events = POLLIN};
    if (::poll(&waiting, 1, 100) > 0) {
      const posix::Descriptor client(::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      std::array<char, 512> request{};
      ::recv(client.get(), request.data(), request.size() - 1, 0);
      armed = std::string_view(request.data()).find("armed=1") != std::string_view::npos;
      publish_verdict(armed);
      ::send(client.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace gfpulse::sink
