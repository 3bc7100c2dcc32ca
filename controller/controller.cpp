#include "controller/controller.hpp"

#include <algorithm>

#include "controller/core.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::controller {

Controller::Controller(Instant now, const Options& options, const BootFiles& files, feeder::TickQueue& queue)
    : core_(std::make_unique<Core>(now, options, files, queue)) {}

Controller::~Controller() = default;

void Controller::handle(Instant now, const Event& event) { core_->handle(now, event); }

Instant Controller::advance(Instant until) {
  return core_->advance(until) ? until : std::min(core_->now(), until);
}

std::optional<Effect> Controller::next_effect() { return core_->next_effect(); }

Instant Controller::next_deadline(Duration stride) const { return core_->next_deadline(stride); }

std::size_t Controller::input_room() const { return core_->input_room(); }

std::optional<std::string_view> Controller::keep_out_notice() const {
  return core_->keeps_senders_out() ? std::optional(protocol::keep_out_line) : std::nullopt;
}

Standing Controller::standing() const { return core_->standing(); }

}  // namespace gfpulse::controller
