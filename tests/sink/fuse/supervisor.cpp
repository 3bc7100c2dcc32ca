#include "supervisor.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <filesystem>

#include "built_program.hpp"
#include "controller/host/posix/files.hpp"
#include "rig/rig.hpp"

namespace gfpulse::sink {
namespace {

constexpr const char* state_folder = "/run/forgefirm";
constexpr const char* transcript = "/run/forgefirm/transcript";

void publish_verdict(bool armed) {
  posix::replace_file("/run/forgefirm/cooling.state", live::healthy_verdict(armed));
}

}  // namespace

Supervisor::Supervisor(std::optional<int> pulse_descriptor) {
  std::filesystem::remove_all(state_folder);
  std::filesystem::create_directory(state_folder);
  publish_verdict(/*armed=*/false);
  posix::replace_file("/run/forgefirm/forgefirm.conf", "rail_settle_s = 0.1\n");

  posix::Pipe input = posix::open_pipe();
  input_ = std::move(input.writer);
  posix::replace_file(transcript, "");
  const posix::Descriptor output = posix::open_file(transcript, O_WRONLY | O_APPEND);

  // The deepest queue, since the device is a thread here and a busy host can hold it up.
  posix::Launch launch{.arguments = {tests::built_program("gfcontroller")},
                       .environment = {{"GFSINK", "/dev/glowforge"},
                                       {"GFSINK_DEPTH_MS", "580"},
                                       {"GFHOME_CONF", "/run/forgefirm/forgefirm.conf"},
                                       {"FFLOG_STDERR", "1"}},
                       .folder = state_folder,
                       .input = input.reader.get(),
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
    pollfd waiting{.fd = listener_.descriptor(), .events = POLLIN};
    if (::poll(&waiting, 1, 100) > 0) {
      const posix::Descriptor client(::accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
      std::array<char, 512> request{};
      ::recv(client.get(), request.data(), request.size() - 1, 0);
      armed = live::has(request.data(), "armed=1");
      publish_verdict(armed);
      ::send(client.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace gfpulse::sink
