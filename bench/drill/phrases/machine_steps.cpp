#include <fmt/core.h>

#include <array>

#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/lifecycle.hpp"

// What can be done around a controller: to its process, its files, its switches and its cooling service.
namespace gfpulse::drill {
namespace {

using controller::File;

constexpr std::chrono::milliseconds length_of_a_press{150};

void change_file(Session& session, File file, const std::optional<std::string>& text) {
  if (file == File::verdict || file == File::switches) {
    session.follower().on_disturbance();
    session.journal().note(checks::Moment::Kind::resume_asked);
  } else if (file == File::config && session.journal().running()) {
    session.follower().lose_track(Loss::for_good("a change of the configuration"));
  }
  session.target().write_file(file, text);
}

void configure(Session& session, const Arguments& arguments) {
  const std::string before = session.target().read_file(File::config).value_or("");
  const char* const line_end = before.empty() || before.ends_with('\n') ? "" : "\n";
  change_file(session, File::config,
              fmt::format("{}{}{} = {}\n", before, line_end, arguments.text(0), arguments.text(1)));
}

void set_variable(Session& session, const Arguments& arguments) {
  session.variables[arguments.text(0)] = arguments.text(1);
}

void unset_variable(Session& session, const Arguments& arguments) {
  session.variables[arguments.text(0)].clear();
}

void stage_file(Session& session, const Arguments& arguments) {
  change_file(session, arguments.file(0), arguments.text(1));
}

void delete_file(Session& session, const Arguments& arguments) {
  change_file(session, arguments.file(0), std::nullopt);
}

void edit_file(Session& session, const Arguments& arguments) {
  std::string text = session.target().read_file(arguments.file(2)).value_or("");
  const std::size_t found = text.find(arguments.text(0));
  if (found == std::string::npos) {
    throw Halt("precondition", "the file does not hold the text to be replaced");
  }
  change_file(session, arguments.file(2), text.replace(found, arguments.text(0).size(), arguments.text(1)));
}

void protect_file(Session& session, const Arguments& arguments) {
  session.target().simulator()->refuse_writes(arguments.file(1), arguments.chose(0, "protect"));
}

void send_signal(Session& session, const Arguments& arguments) {
  signal_controller(session, static_cast<Signal>(arguments.choice(0).index));
}

void start_process(Session& session, const Arguments& /*arguments*/) {
  await_exit(session);
  start_controller(session);
}

void restart_process(Session& session, const Arguments& /*arguments*/) {
  finish_controller(session);
  start_controller(session);
}

void freeze_process(Session& session, const Arguments& arguments) {
  session.follower().on_delay(arguments.time(0));
  session.target().freeze(arguments.time(0));
}

// On a real machine the operator follows the instruction.
void move_switch(Session& session, int bit, bool set, std::string_view instruction) {
  session.switch_bits = set ? session.switch_bits | bit : session.switch_bits & ~bit;
  if (bit != sim::button_down_bit) {
    session.follower().on_enclosure_moved();
  } else if (set) {
    session.follower().on_press();
  }
  if (!session.target().ask_operator(instruction)) {
    session.target().write_file(File::switches, std::to_string(session.switch_bits));
  }
}

void move_button(Session& session, const Arguments& arguments) {
  const bool down = arguments.chose(0, "hold");
  move_switch(session, sim::button_down_bit, down, down ? "Hold the button down" : "Release the button");
}

void press_button(Session& session, const Arguments& /*arguments*/) {
  move_switch(session, sim::button_down_bit, true, "Press the button and release it");
  session.sleep(length_of_a_press);
  move_switch(session, sim::button_down_bit, false, "");
  session.sleep(length_of_a_press / 2);  // So that the next press is seen as a new one.
}

void move_lid(Session& session, const Arguments& arguments) {
  const bool open = arguments.chose(0, "open");
  move_switch(session, sim::lid_closed_bit, !open, open ? "Open the lid" : "Close the lid");
}

void move_interlock(Session& session, const Arguments& arguments) {
  const bool open = arguments.chose(0, "open");
  move_switch(session, sim::interlock_open_bit, open, open ? "Open the interlock" : "Close the interlock");
}

void publish(Session& session, std::optional<std::string> members) {
  session.follower().on_announced_disturbance();
  session.journal().note(checks::Moment::Kind::resume_asked);
  session.cooling().set_verdict(std::move(members));
}

void publish_blocking(Session& session, const Arguments& arguments) {
  publish(session, fmt::format(R"("fire_ok":false,"verdict":"{}","hold":true,"resume_ok":false,"reason":"")",
                               arguments.text(0)));
}

void delay_cooling(Session& session, const Arguments& arguments) {
  CoolingEngine& engine = session.cooling();
  session.follower().on_announced_disturbance();
  (arguments.chose(0, "answers") ? engine.answer_delay : engine.grant_delay) =
      arguments.values.size() > 1 ? std::optional(arguments.time(1)) : std::nullopt;
}

void set_homing(Session& session, const Arguments& arguments) {
  session.target().set_homing_command(
      {.takes = arguments.time(1), .succeeds = arguments.chose(0, "succeeds")});
}

void hang_homing(Session& session, const Arguments& /*arguments*/) {
  session.target().set_homing_command({.takes = std::nullopt});
}

void hang_homing_past_sigterm(Session& session, const Arguments& /*arguments*/) {
  session.target().set_homing_command({.takes = std::nullopt, .ignores_sigterm = true});
}

void inject_fault(Session& session, const Arguments& arguments) {
  const sink::Fault& fault = arguments.fault(0);
  if (fault == sink::Fault(sink::Mishap::kill)) {
    signal_controller(session, Signal::kill);
    return;
  }
  if (fault == sink::Fault(sink::Mishap::foreign_stop)) {
    session.follower().on_disturbance();  // The device itself puts the light out at a stop.
  } else {
    session.follower().on_announced_disturbance();
  }
  session.target().model()->inject(fault);
}

constexpr Step::Kind staging = Step::Kind::staging;

constexpr auto machine_table = std::to_array<Step>({
    {"config <text> = <rest>", configure, can::process, staging},
    {"set <text> = <text>", set_variable, can::process, staging},
    {"unset <text>", unset_variable, can::process, staging},
    {"write <file> <text>", stage_file, can::process, staging},
    {"delete <file>", delete_file, can::process, staging},
    {"replace <text> with <text> in <file>", edit_file, can::process, staging},
    {"protect|unprotect <file>", protect_file, can::virtual_time, staging},

    {"start", start_process, can::process, staging},
    {"restart", restart_process, can::process},
    {"signal TERM|INT|KILL", send_signal, can::process},
    {"freeze <time>", freeze_process, can::process},

    {"press button", press_button, can::switches},
    {"hold|release button", move_button, can::switches, staging},
    {"open|close lid", move_lid, can::switches, staging},
    {"open|close interlock", move_interlock, can::switches, staging},

    {"verdict ok",
     [](Session& session, const Arguments&) { publish(session, std::string(CoolingEngine::healthy)); },
     can::cooling, staging},
    {"verdict blocks <text>", publish_blocking, can::cooling, staging},
    {"verdict says <rest>",
     [](Session& session, const Arguments& arguments) { publish(session, arguments.text(0)); }, can::cooling,
     staging},
    {"verdict stops", [](Session& session, const Arguments&) { publish(session, std::nullopt); },
     can::cooling, staging},
    {"cooling answers|grants after <time>", delay_cooling, can::cooling, staging},
    {"cooling answers|grants never", delay_cooling, can::cooling, staging},

    {"homing succeeds|fails after <time>", set_homing, can::process, staging},
    {"homing hangs", hang_homing, can::process, staging},
    {"homing hangs and ignores TERM", hang_homing_past_sigterm, can::process, staging},

    {"device <fault>", inject_fault, can::model, staging},
});

}  // namespace

std::span<const Step> machine_steps() { return machine_table; }

}  // namespace gfpulse::drill
