#include "controller/link/outbox.hpp"

#include <utility>

#include "controller/protocol/replies.hpp"

namespace gfpulse::link {

void Outbox::emit(controller::Effect effect) {
  seal_text();
  effects_.push_back(std::move(effect));
}

void Outbox::tell(std::string_view text) { send(protocol::message(text)); }

void Outbox::inform(std::string_view text) {
  send(protocol::info(text));
  log(controller::LogLevel::info, std::string(text));
}

void Outbox::warn(std::string_view text) {
  send(protocol::warning(text));
  log(controller::LogLevel::warning, std::string(text));
}

std::optional<controller::Effect> Outbox::next() {
  seal_text();
  if (effects_.empty()) {
    return std::nullopt;
  }
  std::optional<controller::Effect> effect = std::move(effects_.front());
  effects_.pop_front();
  return effect;
}

void Outbox::seal_text() {
  if (!text_.empty()) {
    effects_.emplace_back(controller::Send{std::exchange(text_, {})});
  }
}

}  // namespace gfpulse::link
