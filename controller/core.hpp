#pragma once

#include "controller/machine/lost_position.hpp"
#include "controller/machine/recovery.hpp"
#include "controller/machine/state_files.hpp"
#include "controller/standing.hpp"

namespace gfpulse::controller {

// Hands each event to the part that it concerns, and lets the parts run until none has more to do.
class Core {
 public:
  Core(Instant now, const Options& options, const BootFiles& files, feeder::TickQueue& queue);

  void handle(Instant now, const Event& event);

  // Returns whether it got all the way.
  bool advance(Instant until);
  Instant next_deadline(Duration stride) const;

  Instant now() const { return machine_.now; }
  std::optional<Effect> next_effect() { return machine_.outbox.next(); }
  std::size_t input_room() const { return input_.room(); }
  bool keeps_senders_out() const { return port_.keeps_senders_out(); }
  Standing standing() const {
    return {machine_.cycle.state(), machine_.guard.phase(), machine_.guard.phase_changes()};
  }

 private:
  void run_parts();
  bool produce(Instant until);  // Returns whether it got all the way.
  Instant next_timer() const;

  void on(const SenderConnected& event);
  void on(const SenderBytes& event);
  void on(const SenderGone& event);
  void on(const PortConnected& /*event*/) { port_.on_client_gone(); }
  void on(const PortBytes& event) { port_.on_bytes(event.bytes); }
  void on(const PortGone& /*event*/) { port_.on_client_gone(); }
  void on(const FileRead& event);
  void on(const FileWritten& event) { machine_.files.on_written(event); }
  void on(const CoolingAnswered& event) { machine_.guard.on_cooling_answer(machine_.now, event.serial); }
  void on(const HomingEnded& event);
  void on(const Terminate& /*event*/) { recovery_.terminate(); }
  void on(const feeder::Report& report);

  void on_report(const feeder::Pace& pace) { machine_.cycle.producer().on_pace(pace); }
  void on_report(const feeder::Played& played) { machine_.cycle.producer().on_played(played); }
  void on_report(const feeder::Unlocked& unlocked) { machine_.guard.on_unlocked(unlocked); }
  void on_report(const feeder::Interrupted& interrupted) { recovery_.on_interrupted(interrupted); }
  void on_report(const feeder::Settled& settled) { machine::read_position_back(machine_, settled); }
  void on_report(const feeder::Done& done) { machine_.chores.on_done(done); }
  void on_report(const feeder::Emission& report);
  void on_report(const feeder::PositionDoubted& report);
  void on_report(const feeder::Finished& /*report*/) { machine_.outbox.emit(Exit{}); }

  void act_on(protocol::Realtime command);
  void flip_flood();
  void change_sender();
  void drop_sender();

  machine::Machine machine_;
  protocol::Input input_;
  machine::Executor executor_{machine_, input_};
  machine::PortService port_{machine_, input_, executor_};
  machine::Reporter reporter_{machine_, input_};
  machine::StateFiles state_files_{machine_};
  machine::Recovery recovery_{machine_, input_, executor_, port_, reporter_};
};

}  // namespace gfpulse::controller
