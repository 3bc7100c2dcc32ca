#include "feeder/settling.hpp"

namespace gfpulse::feeder {

Settling::Settling(Instant now, Device& device, bool owns_rail)
    : device_(device), owns_rail_(owns_rail), next_poll_(now), give_up_at_(now + patience) {}

void Settling::stop() {
  if (device_.ours() && device_.sink().set(sink::Attribute::stop, 1) != sink::ok) {
    halt();
  }
}

void Settling::halt() {
  stopped_dead_ = true;
  device_.set(sink::Attribute::halt, 1);
}

std::optional<Settling::Outcome> Settling::advance(Instant now) {
  if (!device_.ours()) {
    return Outcome{.played = device_.played_steps(), .stopped_dead = false};
  }
  if (now < next_poll_) {
    return std::nullopt;
  }
  next_poll_ = now + poll_period;
  streaming_cleared_ = streaming_cleared_ || device_.sink().set(sink::Attribute::streaming, 0) == sink::ok;
  device_.darken();

  const bool out_of_patience = now >= give_up_at_;
  bool cleared = clear_if_still();
  if (!cleared && out_of_patience) {
    halt();
    cleared = clear_if_still();
  }
  const std::optional<Steps> played = cleared ? device_.played_steps() : std::nullopt;
  if (!played && !out_of_patience) {
    return std::nullopt;
  }
  // A `stop` wipes the state of an underrun, but not its count.
  return Outcome{played, device_.saw_underrun() || stopped_dead_};
}

// If the state cannot be read, the seek decides: the driver refuses it while running.
bool Settling::clear_if_still() {
  if (const auto state = device_.sink().state()) {
    if (state.value == sink::State::running ||
        (state.value == sink::State::underrun && device_.sink().set(sink::Attribute::stop, 1) != sink::ok)) {
      return false;
    }
    stopped_dead_ = stopped_dead_ || state.value == sink::State::fault;
    if (state.value == sink::State::fault && owns_rail_) {
      device_.set(sink::Attribute::enable, 1);
    }
  }
  return device_.clear_ring() == sink::ok;
}

}  // namespace gfpulse::feeder
