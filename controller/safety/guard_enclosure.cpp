// What an open lid or interlock loop does to the window and to a job.
#include <fmt/core.h>

#include "controller/safety/guard.hpp"

namespace gfpulse::safety {
namespace {

std::string_view name_of(Switches::Breach breach) {
  return breach == Switches::Breach::interlock ? "interlock open" : "lid opened";
}

}  // namespace

using motion::State;

void Guard::watch_enclosure(Instant now) {
  if (const std::optional<Switches::Breach> breach = switches_.breach()) {
    close_on_breach(now, *breach);
    const bool in_job = cycle_.state() == State::run || cycle_.state() == State::hold;
    if (in_job && !cycle_.stopping() && !cycle_.upset_pending()) {
      cycle_.hold(State::door);
      cooling_holds_job_ = false;
      undecided_door_ = breach;
      files_.read(link::File::config);
    }
  }
  if (undecided_door_ && cycle_.held_at_rest() && !files_.reading(link::File::config)) {
    apply_lid_policy();
  }
}

void Guard::close_on_breach(Instant now, Switches::Breach breach) {
  const bool unreadable = breach == Switches::Breach::unreadable;
  // The last sample may be a period old, and a probe is fetching a new one.
  const bool resampling = window_.phase() == Phase::probing && files_.reading(link::File::switches);
  if (window_.phase() == Phase::closed || resampling) {
    return;
  }
  if (armed()) {
    outbox_.warn(unreadable ? "switches unreadable - the lid reads open"
                            : fmt::format("{} - the laser window closed; the next fire asks for the button",
                                          name_of(breach)));
  } else if (unreadable) {
    refuse(now, "laser arm canceled: the switches cannot be read");
  } else if (rearming()) {
    outbox_.warn("lid or interlock open - the resume is canceled");
  } else {
    outbox_.warn(fmt::format("{} during arm - job canceled", name_of(breach)));
    cycle_.request({});
  }
  close(now);
}

void Guard::apply_lid_policy() {
  const std::string_view cause = name_of(*undecided_door_);
  undecided_door_.reset();
  if (files_.config().lid_policy == config::LidPolicy::cancel) {
    outbox_.warn(fmt::format("{} - job canceled, returning to the job start", cause));
    cycle_.request({.returns_to_start = true});
  } else {
    outbox_.warn(fmt::format("{} - job held; close it, then resume with ~", cause));
  }
}

}  // namespace gfpulse::safety
