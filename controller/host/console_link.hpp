#pragma once

#include <termios.h>

#include <asio/posix/stream_descriptor.hpp>
#include <functional>
#include <optional>

#include "controller/host/loop.hpp"
#include "controller/host/output_buffer.hpp"
#include "controller/host/text_link.hpp"

namespace gfpulse::host {

// Standard input and output as the sender: a terminal, a pipe or a plain file. Input is read no faster than
// the controller takes it and the output is read. Its end changes nothing.
class ConsoleLink final : public TextLink {
 public:
  ConsoleLink(Loop& loop, std::function<std::size_t()> input_room);
  ~ConsoleLink() override;

  void send(std::string_view text) override { output_buffer_.add(text); }
  void flush() override;
  void drop(Duration patience) override { output_buffer_.flush_within(patience); }

 private:
  enum class Input { paused, awaited, ended };

  void take_input();

  Loop& loop_;
  std::function<std::size_t()> input_room_;
  int input_flags_;
  int output_flags_;
  std::optional<termios> terminal_;
  asio::posix::stream_descriptor input_;
  asio::posix::stream_descriptor output_;
  OutputBuffer output_buffer_;
  Input state_ = Input::paused;
  bool awaiting_room_ = false;
  bool inside_line_ = false;
};

}  // namespace gfpulse::host
