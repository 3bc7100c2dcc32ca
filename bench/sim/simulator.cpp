#include "bench/sim/simulator.hpp"

#include <utility>

#include "bench/sim/process.hpp"

namespace gfpulse::sim {

Simulator::Simulator(Observer& observer, SinkKind sink, const sink::ModelOptions& model)
    : around_(std::make_unique<Surroundings>(observer, sink, model)) {}

Simulator::~Simulator() = default;

void Simulator::start(const Launch& launch) {
  kill();
  process_ = std::make_unique<Process>(*around_, launch);
  reap();
}

void Simulator::terminate() { deliver(controller::Terminate{}); }

void Simulator::kill() {
  if (!process_) {
    return;
  }
  if (process_->homing()) {
    around_->observer().on_homing_ended();
  }
  process_.reset();
  if (model() != nullptr) {
    model()->inject(sink::Mishap::kill);
  }
}

void Simulator::freeze(Duration duration) {
  if (process_) {
    process_->freeze(duration);
  }
}

bool Simulator::running() const { return process_ != nullptr; }

Instant Simulator::now() const { return around_->now(); }

void Simulator::step(Instant limit) {
  if (process_) {
    process_->step(limit);
    reap();
  } else if (limit != never) {
    around_->advance(limit);
  }
}

void Simulator::run_for(Duration duration) {
  for (const Instant end = now() + duration; now() < end;) {
    step(end);
  }
}

bool Simulator::at_rest() const {
  const sink::DeviceModel* device = around_->model();
  const bool playing = device != nullptr && device->true_state() == sink::State::running;
  return !playing && (!process_ || !process_->feeding());
}

void Simulator::connect() { deliver(controller::SenderConnected{.peer = "::1", .loopback = true}); }

void Simulator::connect_from_outside() {
  deliver(controller::SenderConnected{.peer = "192.0.2.1", .loopback = false});
}

void Simulator::disconnect() { deliver(controller::SenderGone{}); }

void Simulator::send(std::string_view bytes) { deliver(controller::SenderBytes{bytes}); }

std::size_t Simulator::input_room() const { return process_ ? process_->input_room() : 0; }

void Simulator::connect_port() { deliver(controller::PortConnected{}); }

void Simulator::disconnect_port() { deliver(controller::PortGone{}); }

void Simulator::send_port(std::string_view bytes) { deliver(controller::PortBytes{bytes}); }

void Simulator::set_file(controller::File file, std::optional<std::string> text) {
  around_->set_file(file, std::move(text));
}

std::optional<std::string> Simulator::file(controller::File file) const { return around_->file(file); }

void Simulator::refuse_writes(controller::File file, bool refuse) {
  if (refuse) {
    around_->unwritable.insert(file);
  } else {
    around_->unwritable.erase(file);
  }
}

config::Mechanics Simulator::configured_mechanics() const { return around_->configured_mechanics(); }

void Simulator::set_homing_command(const HomingCommand& command) { around_->homing_command = command; }

sink::DeviceModel* Simulator::model() { return around_->model(); }

void Simulator::deliver(const controller::Event& event) {
  if (process_) {
    process_->deliver(event);
    reap();
  }
}

void Simulator::reap() {
  if (const std::optional<int> status = process_->exit_status()) {
    kill();
    around_->observer().on_exit(*status);
  }
}

}  // namespace gfpulse::sim
