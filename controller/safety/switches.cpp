#include "controller/safety/switches.hpp"

#include <algorithm>
#include <utility>

#include "controller/text/text.hpp"
#include "sink/switch_bits.hpp"

namespace gfpulse::safety {
namespace {

// A brief press lasts 150 ms.
constexpr Duration sample_period = std::chrono::milliseconds(40);
constexpr int failures_that_open_the_lid = 3;

}  // namespace

void Switches::advance(Instant now) {
  if (now < next_read_) {
    return;
  }
  if (!files_.reading(link::File::switches)) {
    read_now();
  }
  next_read_ = now + sample_period;
}

void Switches::read_now() {
  if (present()) {
    files_.read(link::File::switches);
  }
}

void Switches::await_release() {
  button_down_ = true;
  read_now();
}

void Switches::on_read(const std::optional<std::string>& text) {
  const std::optional<unsigned> bits = text::to_bits(text::trimmed(text.value_or("")));
  if (!bits) {
    failed_reads_ = std::min(failed_reads_ + 1, failures_that_open_the_lid);
    return;
  }
  failed_reads_ = 0;
  lid_closed_ = (*bits & sink::lid_closed_bit) != 0;
  interlock_open_ = (*bits & sink::interlock_open_bit) != 0;
  const bool down = (*bits & sink::button_down_bit) != 0;
  pressed_ = down && !button_down_;
  button_down_ = down;
}

std::optional<Switches::Breach> Switches::breach() const {
  if (failed_reads_ == failures_that_open_the_lid) {
    return Breach::unreadable;
  }
  if (!lid_closed_) {
    return Breach::lid;
  }
  return interlock_open_ ? std::optional(Breach::interlock) : std::nullopt;
}

bool Switches::take_press() { return std::exchange(pressed_, false); }

}  // namespace gfpulse::safety
