#pragma once

#include <map>
#include <optional>
#include <string>

#include "bench/sim/stallable.hpp"
#include "bench/sim/surroundings.hpp"
#include "controller/controller.hpp"
#include "feeder/feeder.hpp"
#include "sink/null_sink.hpp"
#include "sink/tap.hpp"

namespace gfpulse::sim {

// One life of the controller and its feeder: what the host does with threads and sockets, in virtual time.
class Process {
 public:
  Process(Surroundings& around, const Launch& launch);

  void deliver(const controller::Event& event);
  void step(Instant limit);
  void freeze(Duration duration) { thaws_at_ = std::max(thaws_at_, now() + duration); }

  bool feeding() const { return feeding_; }
  bool homing() const { return homing_.has_value(); }
  std::size_t input_room() const { return controller_.input_room(); }
  std::optional<int> exit_status() const { return exit_status_; }

 private:
  // An event for later, with the bytes that it views.
  struct Delayed {
    controller::Event event;
    std::string bytes;
  };
  using Agenda = std::multimap<Instant, Delayed>;

  Instant now() const { return around_.now(); }
  Observer& observer() const { return around_.observer(); }
  sink::TapOptions tap_options(const Launch& launch);

  Instant next_deadline() const;
  void handle(const controller::Event& event);
  void handle_due_events();
  void settle();
  bool carry_out_effects();
  bool run_feeder();
  void tell_standing();

  void carry_out(const controller::Send& send) { observer().on_output(send.text); }
  void carry_out(const controller::DropSender& /*drop*/) { observer().on_sender_dropped(); }
  void carry_out(const controller::DropPort& /*drop*/) { observer().on_port_dropped(); }
  void carry_out(const controller::PortReply& reply) { observer().on_port_output(reply.text); }
  void carry_out(const controller::Log& log) { observer().on_log(log); }
  void carry_out(const controller::ReadFile& read);
  void carry_out(const controller::WriteFile& write);
  void carry_out(const controller::PostCooling& post);
  void carry_out(const controller::StartHoming& homing);
  void carry_out(const controller::SignalHoming& signal);
  void carry_out(const controller::Exit& exit);
  void carry_out(const feeder::Command& command);

  Surroundings& around_;
  Duration stride_;
  feeder::Options feeder_options_;
  feeder::TickQueue queue_;
  sink::NullSink null_sink_;
  sink::Tap tap_;
  feeder::Feeder feeder_;
  controller::Controller controller_;

  std::optional<controller::Standing> standing_;
  Agenda agenda_;
  std::optional<Agenda::iterator> homing_;  // The homing command's end, while it runs.
  Instant thaws_at_{};
  bool feeder_wanted_ = true;
  bool feeding_ = false;
  std::int64_t last_run_ = 0;
  std::int64_t steps_in_no_time_ = 0;
  std::optional<int> exit_status_;

  std::optional<Instant> write_returns_at_;
  std::optional<Stallable> stallable_feeder_;  // Until the one stall is over.
};

}  // namespace gfpulse::sim
