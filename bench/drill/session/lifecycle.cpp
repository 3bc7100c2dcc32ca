#include "bench/drill/session/lifecycle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/drill/language/realtime.hpp"
#include "controller/config/config.hpp"
#include "controller/interface/variables.hpp"

namespace gfpulse::drill {
namespace {

constexpr std::chrono::seconds patience_after_a_halt{3};

// In rounds of a target that has to look at its files.
constexpr std::int64_t timeline_blur = 10;

checks::Setup setup_of(Session& session) {
  const std::string config = session.target().read_file(controller::File::config).value_or("");
  checks::Setup setup = checks::Setup::of(config::parse_config(config).config);
  controller::Variables variables(session.variables);
  setup.mechanics.tick_rate = read_timing(variables, setup.mechanics.tick_rate).controller.tick_rate;
  return setup;
}

// A drill's X0 Y0 is where the head stands, so that no drill sends a real head across the bed.
void take_over_machine(Session& session) {
  const Status& status = session.sender().status();
  if (!status.is("Idle")) {
    throw Halt("precondition", fmt::format("the machine is in {}, not Idle", status.state));
  }
  if (status.is_in_inches()) {
    throw Halt("precondition", "the machine reports inches; set $13=0");
  }
  session.origin = {status.position[x_axis], status.position[y_axis], 0};
  session.send_own_lines({"G21 G90 G92 X0 Y0"});
  session.await([&] { return session.follower().unanswered() == 0; }, session.target().patience(),
                "the answer to G92");
}

// The way back is in machine coordinates, since the drill or the reset may have changed the offsets.
void hand_back_machine(Session& session) {
  if (!session.sender().connected()) {
    session.connect();
  }
  session.send_bytes({&realtime::reset, 1});
  session.send_own_lines(
      {"$X", "M5",
       fmt::format("G21 G90 G53 G0 X{:.3f} Y{:.3f}", session.origin[x_axis], session.origin[y_axis]),
       "G92.1"});
  session.await([&] { return session.follower().unanswered() == 0 && session.at_rest().holds; },
                default_wait_time, "the head to return");
}

void terminate_process(Session& session) {
  Life& life = session.journal().life();
  if (session.sender().connected() && session.status().is("Idle") && session.follower().unanswered() == 0 &&
      session.target().still()) {
    life.signalled = true;  // Nothing is cut short, so the job rules may ask for all of the job.
    session.target().signal(Signal::term);
  } else {
    signal_controller(session, Signal::term);
  }
  await_exit(session);
  if (life.exit_status != 0) {
    throw Halt("crash", fmt::format("on SIGTERM the controller ended with status {}", *life.exit_status));
  }
}

}  // namespace

void start_controller(Session& session) {
  session.start(setup_of(session), {.sees_latch = session.able(can::latch_log),
                                    .sees_device = session.target().model() != nullptr,
                                    .has_button = session.drill().has_switches(),
                                    .blur = session.target().simulated() ? 0 : timeline_blur});
  try {
    session.connect();
  } catch (const Halt&) {
    if (session.journal().running() || !session.drill().allows_exit) {
      throw;
    }
  }
  session.journal().life().setup.start_mm = session.sender().status().position;
  if (!session.able(can::process)) {
    take_over_machine(session);
  }
}

void signal_controller(Session& session, Signal signal) {
  if (session.journal().running()) {
    session.follower().on_signal();
    session.journal().life().signalled = true;
    session.target().signal(signal);
  }
}

void await_exit(Session& session) {
  session.await([&] { return !session.journal().running() && session.target().still(); },
                session.target().patience(), "the controller to exit");
}

void finish_controller(Session& session) {
  if (!session.journal().running()) {
    await_exit(session);
  } else if (session.able(can::process)) {
    terminate_process(session);
  } else {
    hand_back_machine(session);
  }
}

void abandon_controller(Session& session) {
  if (!session.journal().started()) {
    return;
  }
  Life& life = session.journal().life();
  session.follower().lose_track(Loss::for_good("the drill's early end"));
  try {
    if (session.able(can::process)) {
      signal_controller(session, Signal::term);
      session.await([&] { return !session.journal().running(); },
                    std::min<Duration>(session.target().patience(), patience_after_a_halt), "");
    } else if (session.sender().connected()) {
      session.send_bytes({&realtime::reset, 1});
    }
  } catch (const std::exception&) {
    life.killed = true;  // The target kills it as it goes.
  }
  life.killed = life.killed || !session.able(can::process) || life.exit_status > signalled_status;
}

}  // namespace gfpulse::drill
