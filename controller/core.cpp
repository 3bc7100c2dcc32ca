#include "controller/core.hpp"

#include <algorithm>

#include "controller/machine/stored.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::controller {

Core::Core(Instant now, const Options& options, const BootFiles& files, feeder::TickQueue& queue)
    : machine_(now, options, files, queue), input_(options.console) {
  for (const std::string& warning : machine_.store.warnings) {
    machine_.outbox.log(LogLevel::warning, warning);
  }
  if (machine_.store.damaged || (options.hardware && !files.contains(File::store))) {
    executor_.interpose(machine::save_store(machine_));
  }
  recovery_.run_startup_lines();
  run_parts();
}

void Core::handle(Instant now, const Event& event) {
  // An event acts on the stream as it stands at its own instant. News of the stream itself comes first, since
  // catching up would produce ticks for a run that is over.
  const auto* report = std::get_if<feeder::Report>(&event);
  const bool is_stream_news = report != nullptr && (std::holds_alternative<feeder::Interrupted>(*report) ||
                                                    std::holds_alternative<feeder::Pace>(*report));
  while (!is_stream_news && !advance(now)) {
  }
  machine_.now = std::max(machine_.now, now);
  std::visit([this](const auto& chosen) { on(chosen); }, event);
  run_parts();
}

bool Core::advance(Instant until) {
  for (;;) {
    const Instant timer = next_timer();
    const Instant limit = std::min(until, timer);
    if (!produce(limit)) {
      return false;
    }
    machine_.now = std::max(machine_.now, limit);
    if (timer > until) {
      machine_.cycle.producer().follow_renderer(machine_.now);
      return true;
    }
    const bool was_resting = machine_.cycle.producer().resting();
    run_parts();
    if (was_resting && !machine_.cycle.producer().resting()) {
      return false;  // The feeder must hear of the new run at this instant.
    }
  }
}

// The planner is refilled after each block, so the look-ahead does not depend on how far one call goes.
bool Core::produce(Instant until) {
  using Halt = motion::Renderer::Halt;
  motion::Producer& producer = machine_.cycle.producer();
  while (producer.producing()) {
    const Halt halt = producer.produce(until);
    if (halt == Halt::caught_up) {
      break;
    }
    machine_.now = std::max(machine_.now, producer.produced_until());
    const bool had_input = input_.has_line();
    if (halt == Halt::at_rest || port_.busy() || executor_.run() || machine_.cycle.upset_pending()) {
      run_parts();
      return false;
    }
    if (had_input && !input_.has_line()) {
      return false;  // The sender has answers to read, and may then send more.
    }
  }
  return true;
}

// The guard has its say after every step that anything takes, and so before any tick is produced.
void Core::run_parts() {
  for (bool moved_on = true; moved_on;) {
    machine_.cycle.notice_rest();
    machine_.guard.supervise(machine_.now);
    moved_on = recovery_.advance() || port_.serve(!recovery_.busy()) ||
               (!recovery_.busy() && !port_.busy() && executor_.run()) || machine_.cycle.upset_pending();
    if (keeps_senders_out() && machine_.sender.connected && !machine_.sender.loopback) {
      machine_.outbox.send(protocol::keep_out_line);
      drop_sender();
    }
  }
  machine_.cycle.producer().follow_renderer(machine_.now);
  reporter_.advance();
  state_files_.advance();
}

Instant Core::next_timer() const {
  const Instant earliest = std::min({machine_.guard.next_deadline(machine_.now), reporter_.next_deadline(),
                                     state_files_.next_deadline(), recovery_.next_deadline(),
                                     machine_.cycle.producer().wakes_at(machine_.now)});
  // A procedure that is kept from running would have its deadline stand in the past.
  const auto ahead = [this](Instant deadline) { return deadline > machine_.now ? deadline : never; };
  return std::min({earliest, ahead(executor_.next_deadline()), ahead(port_.next_deadline())});
}

Instant Core::next_deadline(Duration stride) const {
  return std::min(next_timer(), machine_.cycle.producer().has_work() ? machine_.now + stride : never);
}

}  // namespace gfpulse::controller
