#include "bench/sim/process.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace gfpulse::sim {
namespace {

using controller::File;

constexpr std::int64_t most_steps_in_no_time = 100'000;

feeder::Options feeder_options_for(Surroundings& around, const Launch& launch) {
  const config::Mechanics mechanics = around.configured_mechanics();
  return {.tick_rate = launch.tick_rate.value_or(mechanics.tick_rate),
          .microsteps = mechanics.microsteps,
          .depth = launch.depth,
          .pass_period = launch.stride,
          .inherited = around.supervised(),
          .motors_released = around.file(File::motors_marker).has_value(),
          .watches_emission = around.model() != nullptr};
}

controller::Options with_tick_rate(controller::Options options, TickRate tick_rate) {
  options.tick_rate = tick_rate;
  return options;
}

controller::BootFiles boot_files_of(const Surroundings& around) {
  controller::BootFiles files;
  for (const File file : controller::boot_files) {
    if (auto text = around.file(file)) {
      files[file] = std::move(*text);
    }
  }
  return files;
}

std::string_view* bytes_of(controller::Event& event) {
  if (auto* sent = std::get_if<controller::SenderBytes>(&event)) {
    return &sent->bytes;
  }
  auto* request = std::get_if<controller::PortBytes>(&event);
  return request != nullptr ? &request->bytes : nullptr;
}

}  // namespace

Process::Process(Surroundings& around, const Launch& launch)
    : around_(around),
      stride_(std::min(launch.stride, launch.depth / 2)),
      feeder_options_(feeder_options_for(around, launch)),
      tap_(around.model() != nullptr ? static_cast<sink::Sink&>(*around.model()) : null_sink_,
           tap_options(launch)),
      feeder_(now(), feeder_options_, tap_, queue_),
      controller_(now(), with_tick_rate(launch.options, feeder_options_.tick_rate), boot_files_of(around),
                  queue_) {
  if (launch.write_stall > Duration{}) {
    stallable_feeder_.emplace([this] { feeder_.advance(now()); });
  }
  settle();
}

sink::TapOptions Process::tap_options(const Launch& launch) {
  const auto dump = [this](pulse::Bytes bytes) {
    observer().on_written(bytes);
    if (around_.model() == nullptr) {
      observer().on_bytes(bytes);
    }
  };
  const auto block = [this](Duration duration) {
    write_returns_at_ = now() + duration;
    observer().on_write_stuck();
    stallable_feeder_->stall();
  };
  return {.dump = dump,
          .latch_log = [this](std::string_view word) { observer().on_latch(word); },
          .attribute_log = [this](std::string_view line) { observer().on_attribute(line); },
          .write_stall = launch.write_stall,
          .block = block};
}

void Process::deliver(const controller::Event& event) {
  steps_in_no_time_ = 0;
  if (now() >= thaws_at_) {
    handle(event);
    settle();
    return;
  }
  Delayed& delayed = agenda_.emplace(thaws_at_, Delayed{event})->second;
  if (std::string_view* bytes = bytes_of(delayed.event)) {
    *bytes = delayed.bytes = *bytes;
  }
}

void Process::handle(const controller::Event& event) {
  const auto* sender = std::get_if<controller::SenderConnected>(&event);
  if (const auto notice = sender && !sender->loopback ? controller_.keep_out_notice() : std::nullopt) {
    observer().on_output(*notice);
    observer().on_sender_dropped();
    return;
  }
  controller_.handle(now(), event);
}

Instant Process::next_deadline() const {
  return std::min({controller_.next_deadline(stride_),
                   write_returns_at_ ? *write_returns_at_ : feeder_.next_deadline(),
                   agenda_.empty() ? never : agenda_.begin()->first});
}

void Process::step(Instant limit) {
  const Instant before = now();
  if (before < thaws_at_) {
    around_.advance(std::min(limit, thaws_at_));
    if (now() < thaws_at_) {
      return;
    }
    while (controller_.advance(now()) < now() && carry_out_effects()) {
    }
  } else if (const Instant target = std::min(limit, next_deadline()); target != never) {
    around_.advance(controller_.advance(std::max(target, before)));
  }
  feeder_wanted_ = true;
  settle();
  handle_due_events();

  steps_in_no_time_ = now() == before ? steps_in_no_time_ + 1 : 0;
  if (steps_in_no_time_ > most_steps_in_no_time) {
    throw std::runtime_error("the controller or the feeder is always due, so no time passes");
  }
}

void Process::handle_due_events() {
  while (!exit_status_ && !agenda_.empty() && agenda_.begin()->first <= now()) {
    if (homing_ == agenda_.begin()) {
      homing_.reset();
      observer().on_homing_ended();
    }
    handle(agenda_.extract(agenda_.begin()).mapped().event);
    settle();
  }
}

// Passes messages between the controller, the feeder and the surroundings until none is left.
void Process::settle() {
  for (bool busy = true; busy && !exit_status_;) {
    busy = carry_out_effects();
    busy = run_feeder() || busy;
    if (!busy && controller_.next_deadline(stride_) <= now()) {
      controller_.advance(now());
      busy = carry_out_effects();
    }
  }
}

bool Process::carry_out_effects() {
  bool any = false;
  tell_standing();
  while (const auto effect = controller_.next_effect()) {
    std::visit([this](const auto& each) { carry_out(each); }, *effect);
    tell_standing();
    any = true;
  }
  return any;
}

void Process::tell_standing() {
  if (const controller::Standing standing = controller_.standing(); standing != standing_) {
    standing_ = standing;
    observer().on_standing(standing);
  }
}

// Returns whether the feeder had something to report.
bool Process::run_feeder() {
  if (write_returns_at_) {
    if (now() < *write_returns_at_) {
      return false;
    }
    stallable_feeder_->run();
    stallable_feeder_.reset();
    write_returns_at_.reset();
    feeder_wanted_ = true;
  }
  if (!std::exchange(feeder_wanted_, false)) {
    return false;
  }
  stallable_feeder_ ? stallable_feeder_->run() : feeder_.advance(now());

  bool any = false;
  while (const auto report = write_returns_at_ ? std::nullopt : feeder_.next_report()) {
    if (const auto* pace = std::get_if<feeder::Pace>(&*report)) {
      last_run_ = pace->run;
      feeding_ = true;
    } else if (const auto* played = std::get_if<feeder::Played>(&*report)) {
      feeding_ = played->run < last_run_ || queue_.ticks.popped() < queue_.ticks.pushed();
    } else if (std::holds_alternative<feeder::Settled>(*report) ||
               std::holds_alternative<feeder::Interrupted>(*report)) {
      feeding_ = false;
    }
    controller_.handle(now(), *report);
    any = true;
  }
  return any;
}

void Process::carry_out(const controller::ReadFile& read) {
  controller_.handle(now(), controller::FileRead{read.file, read.serial, around_.file(read.file)});
}

void Process::carry_out(const controller::WriteFile& write) {
  const bool writable = !around_.unwritable.contains(write.file);
  if (writable) {
    around_.set_file(write.file, write.text);
  }
  controller_.handle(now(), controller::FileWritten{write.file, writable});
}

void Process::carry_out(const controller::PostCooling& post) {
  if (const auto delay = observer().on_cooling_report(post.query)) {
    agenda_.emplace(now() + *delay, Delayed{controller::CoolingAnswered{post.serial}});
  }
}

void Process::carry_out(const controller::StartHoming& homing) {
  const HomingCommand& command = around_.homing_command;
  homing_ = agenda_.emplace(command.takes ? now() + *command.takes : never,
                            Delayed{controller::HomingEnded{command.succeeds}});
  observer().on_homing_started(homing, "");
}

void Process::carry_out(const controller::SignalHoming& signal) {
  if (homing_ && (signal.kill || !around_.homing_command.ignores_sigterm)) {
    agenda_.erase(*homing_);
    homing_ = agenda_.emplace(now(), Delayed{controller::HomingEnded{false}});
  }
}

void Process::carry_out(const controller::Exit& /*exit*/) { exit_status_ = feeder_.start_failure() ? 1 : 0; }

void Process::carry_out(const feeder::Command& command) {
  feeding_ = feeding_ || std::holds_alternative<feeder::Wake>(command) ||
             std::holds_alternative<feeder::Stop>(command) ||
             std::holds_alternative<feeder::Recover>(command);
  feeder_.submit(now(), command);
  feeder_wanted_ = true;
}

}  // namespace gfpulse::sim
