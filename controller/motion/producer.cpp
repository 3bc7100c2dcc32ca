#include "controller/motion/producer.hpp"

#include <algorithm>
#include <utility>

namespace gfpulse::motion {
namespace {

constexpr Duration stall_onset = std::chrono::milliseconds(500);

// The leading duty, `begin` and `end`, beyond what the renderer keeps spare.
constexpr std::int64_t marks_of_a_run = 16;

}  // namespace

Producer::Producer(const controller::Options& options, Renderer& renderer, Beam& beam,
                   feeder::TickQueue& queue, link::Outbox& outbox)
    : renderer_(renderer),
      beam_(beam),
      queue_(queue),
      outbox_(outbox),
      rate_(options.tick_rate),
      lead_(options.lead),
      stall_(options.producer_stall) {}

void Producer::follow_renderer(Instant now) {
  if (state_ == State::producing && renderer_.at_rest()) {
    queue_.mark(0, feeder::Mark::Kind::end);
    state_ = State::resting;
  } else if (state_ == State::resting && !renderer_.at_rest() && now >= stalled_until_ &&
             queue_.marks.room() >= marks_of_a_run) {
    beam_.lead_run(/*continues=*/now <= written_until());
    queue_.mark(0, feeder::Mark::Kind::begin, now.time_since_epoch().count());
    outbox_.command(feeder::Wake{});
    ++runs_;
    state_ = State::awaiting_pace;
  }
}

void Producer::on_pace(const feeder::Pace& pace) {
  if (pace.run != runs_ || state_ == State::suspended) {
    return;
  }
  pace_ = pace;
  if (state_ == State::awaiting_pace) {
    state_ = State::producing;
    stall_from_ = stall_ > Duration{} ? pace.due + stall_onset : never;
  }
}

Renderer::Halt Producer::produce(Instant until) {
  const auto render_to = [&](Instant instant) {
    return renderer_.render(pace_.tick + rate_.ticks_in(instant + lead_ - pace_.due));
  };
  if (until >= stall_from_) {
    if (const Renderer::Halt halt = render_to(stall_from_); halt != Renderer::Halt::caught_up) {
      return halt;
    }
    stalled_until_ = std::exchange(stall_from_, never) + std::exchange(stall_, {});
  }
  return until < stalled_until_ ? Renderer::Halt::caught_up : render_to(until);
}

void Producer::restart() {
  state_ = State::resting;
  played_runs_ = runs_;
}

}  // namespace gfpulse::motion
