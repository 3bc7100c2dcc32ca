#include <fmt/core.h>

#include <asio/ip/tcp.hpp>

#include "bench/drill/targets/wall_target.hpp"
#include "bench/sim/sender.hpp"

namespace gfpulse::drill {
namespace {

class ConnectTarget final : public WallTarget {
 public:
  ConnectTarget(sim::Observer& observer, Remote remote) : WallTarget(observer), remote_(std::move(remote)) {
    if (!remote_.dump.empty()) {
      Tail dump(remote_.dump);
      dump.skip_to_end();
      follow_dump(std::move(dump));
    }
  }

  bool ask_operator(std::string_view instruction) override {
    if (!instruction.empty()) {
      remote_.ask_operator(instruction);
    }
    return true;
  }

  // The configuration is only remembered here, so that the stream can be judged by it.
  void write_file(controller::File file, const std::optional<std::string>& text) override {
    config_ = file == controller::File::config ? text : config_;
  }
  std::optional<std::string> read_file(controller::File /*file*/) override { return config_; }

 private:
  // A name may stand for an IPv6 and an IPv4 address. Ours listens on both, or on IPv4 alone.
  Endpoint endpoint(Link /*link*/) override {
    asio::error_code error;
    const auto found = asio::ip::tcp::resolver(io()).resolve(remote_.host, remote_.port, error);
    if (error) {
      throw Halt("precondition", fmt::format("cannot find {}: {}", remote_.host, error.message()));
    }
    const auto four = std::find_if(found.begin(), found.end(),
                                   [](const auto& each) { return each.endpoint().address().is_v4(); });
    return (four != found.end() ? four : found.begin())->endpoint();
  }

  // A real machine asks for its button in drills that do not mention it.
  void hear(std::string_view text) override {
    lines_.read(text, [this](std::string_view line) {
      if (line.find("press the button") != std::string_view::npos) {
        remote_.tell_operator(line);
      }
    });
    WallTarget::hear(text);
  }

  Remote remote_;
  std::optional<std::string> config_;
  sim::LineReader lines_;
};

}  // namespace

TargetKind connect_target(const Remote& remote) {
  return {can::switches | can::wall_clock | (remote.dump.empty() ? 0 : can::stream),
          [remote](sim::Observer& observer, const Drill& /*drill*/) {
            return std::make_unique<ConnectTarget>(observer, remote);
          }};
}

}  // namespace gfpulse::drill
