#include "controller/motion/cycle.hpp"

#include <utility>

namespace gfpulse::motion {

Cycle::Cycle(const controller::Options& options, const config::Mechanics& mechanics, int planner_depth,
             feeder::TickQueue& queue, link::Outbox& outbox)
    : outbox_(outbox),
      planner_(mechanics, planner_depth),
      beam_(queue, options.tick_rate),
      renderer_(planner_, beam_, dose_, queue),
      producer_(options, renderer_, beam_, queue, outbox) {}

void Cycle::set_overrides(const Overrides& overrides) {
  if (overrides != planner_.overrides()) {
    planner_.set_overrides(overrides);
    renderer_.overrides_changed();
  }
}

void Cycle::plan(const gcode::Move& move, std::int32_t line_number) {
  const bool was_empty = planner_.empty();
  planner_.push(move, line_number);
  if (!was_empty || planner_.empty()) {
    return;
  }
  const bool jogs = move.travel.kind == gcode::Travel::Kind::jog;
  if (jogs) {
    job_start_.reset();
  } else if (state_ == State::idle || !job_start_) {
    job_start_ = planner_.front().start;
  }
  if (state_ == State::idle) {
    state_ = jogs ? State::jog : State::run;
  }
}

void Cycle::hold(State held) {
  if (!flushing_) {
    state_ = held;
    renderer_.set_braking(true);
  }
}

void Cycle::resume() {
  state_ = planner_.empty() ? State::idle : State::run;
  renderer_.set_braking(false);
}

void Cycle::flush() {
  if (in_motion() || held()) {
    ++flushes_;
    flushing_ = true;
    restarts_ = false;
    renderer_.set_braking(true);
    notice_rest();
  }
}

void Cycle::notice_rest() {
  if (settling_ || !renderer_.at_rest()) {
    return;
  }
  if (flushing_) {
    drop_moves();
    state_ = State::idle;
  } else if (state_ == State::run || state_ == State::jog) {
    state_ = State::idle;
  }
}

void Cycle::drop_moves() {
  const Steps position = renderer_.produced_position();
  renderer_.reset(position);
  renderer_.set_braking(false);
  position_jumped_ = position_jumped_ || position != planner_.planned_position();
  planner_.clear(position);
  flushing_ = false;
  restarts_ = false;
}

void Cycle::abort() {
  if (in_motion() && !settling_) {
    producer_.suspend();
    outbox_.command(feeder::Stop{});
    settling_ = true;
  }
  drop_moves();
  position_jumped_ = true;
}

void Cycle::abandon_stream() {
  producer_.suspend();
  drop_moves();
  state_ = State::idle;
}

void Cycle::recover() {
  producer_.suspend();
  outbox_.command(feeder::Recover{});
  settling_ = true;
  restarts_ = state_ != State::alarm && !flushing_;
}

void Cycle::on_settled(const std::optional<Steps>& played_position) {
  settling_ = false;
  producer_.restart();
  renderer_.reset(played_position.value_or(renderer_.produced_position()));
  if (!std::exchange(restarts_, false)) {
    planner_.clear(renderer_.produced_position());
    position_jumped_ = true;
    return;
  }
  planner_.restart_from(renderer_.produced_position());
  if (state_ == State::idle && !planner_.empty()) {
    state_ = State::run;
  }
}

void Cycle::declare_position(const Steps& position) {
  renderer_.reset(position);
  planner_.clear(position);
  position_jumped_ = true;
  job_start_.reset();
}

void Cycle::shift_lens(std::int64_t steps) {
  Steps position = planner_.planned_position();
  position[z_axis] += steps;
  renderer_.reset(position);
  planner_.clear(position);
  if (job_start_) {
    (*job_start_)[z_axis] += steps;
  }
}

bool Cycle::take_position_jump() { return std::exchange(position_jumped_, false); }

void Cycle::enter(State state) {
  state_ = state;
  alarm_ = Alarm::none;
}

void Cycle::raise(Alarm alarm) {
  state_ = State::alarm;
  alarm_ = alarm;
}

void Cycle::request(const Upset& upset) {
  if (!upset_ || upset_->alarm == Alarm::none) {
    upset_ = upset;
  }
}

std::optional<Upset> Cycle::take_upset() { return std::exchange(upset_, std::nullopt); }

}  // namespace gfpulse::motion
