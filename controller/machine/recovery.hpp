#pragma once

#include "controller/machine/port_service.hpp"
#include "controller/machine/reporter.hpp"

namespace gfpulse::machine {

// Everything that cuts the work in hand short: resets, alarms, stops, a broken stream, the end of the
// process.
class Recovery {
 public:
  Recovery(Machine& machine, protocol::Input& input, Executor& executor, PortService& port,
           Reporter& reporter)
      : machine_(machine), input_(input), executor_(executor), port_(port), reporter_(reporter) {}

  void reset(motion::Alarm alarm = motion::Alarm::none);  // ^X
  void stop();                                            // 0x19
  void terminate();

  void on_interrupted(const feeder::Interrupted& interrupted);

  void run_startup_lines();

  // Returns whether anything was done.
  bool advance();
  Instant next_deadline() const { return std::min(cleanup_.deadline(), finish_by_); }

  // No line or request may be started.
  bool busy() const { return terminating_ || static_cast<bool>(cleanup_); }
  bool terminating() const { return terminating_; }

 private:
  void handle(const motion::Upset& upset);
  void start_over(motion::Alarm alarm);
  void abandon_work();
  void raise(motion::Alarm alarm);
  void greet();
  void retake_lost_device();
  Procedure leave_camera_home(bool greets);
  bool finish_when_quiet();

  Machine& machine_;
  protocol::Input& input_;
  Executor& executor_;
  PortService& port_;
  Reporter& reporter_;

  Procedure cleanup_;  // Outlasts further resets.
  bool stream_broken_ = false;
  bool terminating_ = false;
  Instant finish_by_ = never;
};

}  // namespace gfpulse::machine
