#include "controller/host/console_link.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <asio/post.hpp>

namespace gfpulse::host {

ConsoleLink::ConsoleLink(Loop& loop, std::function<std::size_t()> input_room)
    : loop_(loop),
      input_room_(std::move(input_room)),
      input_flags_(::fcntl(STDIN_FILENO, F_GETFL)),
      output_flags_(::fcntl(STDOUT_FILENO, F_GETFL)),
      input_(loop.io, ::dup(STDIN_FILENO)),
      output_(loop.io, ::dup(STDOUT_FILENO)),
      output_buffer_(STDOUT_FILENO) {
  input_.native_non_blocking(true);
  output_.native_non_blocking(true);
  // A realtime key must act without Enter. ^C still sends its signal.
  if (termios keys{}; ::tcgetattr(STDIN_FILENO, &keys) == 0) {
    terminal_ = keys;
    keys.c_lflag &= ~tcflag_t{ICANON | ECHO};
    keys.c_cc[VMIN] = 1;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  }
  asio::post(loop.io, [this] { loop_.deliver(controller::SenderConnected{.peer = "", .loopback = true}); });
}

// The shell shares these with us.
ConsoleLink::~ConsoleLink() {
  if (terminal_) {
    ::tcsetattr(STDIN_FILENO, TCSANOW, &*terminal_);
  }
  ::fcntl(STDIN_FILENO, F_SETFL, input_flags_);
  ::fcntl(STDOUT_FILENO, F_SETFL, output_flags_);
}

void ConsoleLink::flush() {
  output_buffer_.flush();
  if (output_buffer_.size() > 0) {
    if (!std::exchange(awaiting_room_, true)) {
      output_.async_wait(asio::posix::stream_descriptor::wait_write, [this](std::error_code /*never*/) {
        awaiting_room_ = false;
        flush();
      });
    }
  } else if (state_ == Input::paused && input_room_() > 0) {
    state_ = Input::awaited;
    asio::post(loop_.io, [this] { take_input(); });
  }
}

// It reads before it waits, because a plain file cannot be waited for, and never needs it.
void ConsoleLink::take_input() {
  state_ = Input::paused;
  std::array<char, 1024> bytes;
  const std::size_t room = std::min(bytes.size(), input_room_());
  if (room == 0) {
    return;
  }
  const auto count = ::read(STDIN_FILENO, bytes.data(), room);
  if (count > 0) {
    const std::string_view taken(bytes.data(), static_cast<std::size_t>(count));
    constexpr std::string_view realtime_commands = "?!~\x06\x18";
    if (const auto last = taken.find_last_not_of(realtime_commands); last != std::string_view::npos) {
      inside_line_ = taken[last] != '\n' && taken[last] != '\r';
    }
    loop_.deliver(controller::SenderBytes{taken});
  } else if (count < 0 && errno == EAGAIN) {
    state_ = Input::awaited;
    input_.async_wait(asio::posix::stream_descriptor::wait_read,
                      [this](std::error_code /*never*/) { take_input(); });
  } else {
    state_ = Input::ended;
    // The last line of a job need not have a line end.
    if (inside_line_ && count == 0) {
      loop_.deliver(controller::SenderBytes{"\n"});
    }
  }
}

}  // namespace gfpulse::host
