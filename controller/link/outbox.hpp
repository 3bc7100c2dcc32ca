#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "controller/interface/messages.hpp"

namespace gfpulse::link {

// The effects that wait to be carried out, in order. Text for the sender is gathered into as few as can be.
class Outbox {
 public:
  void emit(controller::Effect effect);
  void command(feeder::Command command) { emit(controller::Effect{command}); }
  void log(controller::LogLevel level, std::string text) { emit(controller::Log{level, std::move(text)}); }

  // With no sender, text is dropped.
  void set_sender_present(bool present) { sender_present_ = present; }
  void send(std::string_view text) {
    if (sender_present_) {
      text_ += text;
    }
  }

  // [MSG:] lines. The last two go to the log as well.
  void tell(std::string_view text);
  void inform(std::string_view text);
  void warn(std::string_view text);

  // Senders show the last message until an empty one comes.
  void clear_message() { tell(""); }

  std::optional<controller::Effect> next();

 private:
  void seal_text();

  std::deque<controller::Effect> effects_;
  std::string text_;
  bool sender_present_ = false;
};

}  // namespace gfpulse::link
