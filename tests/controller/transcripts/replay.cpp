#include "replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <span>
#include <thread>
#include <utility>

#include "controller/text/text.hpp"
#include "rig/rig.hpp"

namespace gfpulse::transcripts {
namespace {

bool is_report(std::string_view line) { return line.starts_with('<'); }
bool is_moving(std::string_view report) { return report.starts_with("<Run") || report.starts_with("<Jog"); }

std::string chosen_fields(std::string_view line, char separator, std::initializer_list<std::size_t> wanted) {
  const auto fields = text::split(line, separator);
  std::string text;
  for (const std::size_t index : wanted) {
    text += fmt::format("{}|", index < fields.size() ? fields[index] : "");
  }
  return text;
}

// Names and descriptions are in our own words and the ranges are this machine's, so of a listing only the
// numbers, groups and types are compared.
std::string without_prose(std::string_view line) {
  if (line.starts_with("[SETTING:")) {
    return chosen_fields(line, '|', {0, 1, 4});
  }
  if (line.starts_with("[ALARMCODE:") || line.starts_with("[ERRORCODE:") ||
      line.starts_with("[SETTINGDESCR:")) {
    return chosen_fields(line, '|', {0});
  }
  if (live::has(line, "\t")) {
    return chosen_fields(line, '\t', {0, 3});
  }
  return std::string(line.starts_with('$') ? line.substr(0, line.find(" - ")) : line);
}

class Replay {
 public:
  explicit Replay(bool cooling_absent) : sender_(started(rig_, cooling_absent)) {}

  std::vector<std::string> play(const Session& session) {
    for (const Step& step : session) {
      try {
        take(step);
      } catch (const std::exception& error) {
        differ(step, error.what());
        return differences_;
      }
    }
    poll();
    for (const std::string& line : unclaimed_) {
      differ(session.back(), fmt::format("ours adds {:?}", line));
    }
    return differences_;
  }

 private:
  // As recorded: 8 microsteps, and a lens at Z0 that is free to move.
  static live::Client started(live::Rig& rig, bool cooling_absent) {
    rig.write("conf",
              "xy_microsteps = 8\nlens_hall_edge_z_mm = 0\nlens_stop_below_steps = 40\nlens_stop_above_steps "
              "= 40\n");
    rig.write("lens.home", "edge 0 3 3\n");
    rig.variables.erase("GFSINK_DEPTH_MS");
    if (cooling_absent) {
      rig.variables["GF_VERDICT_FILE"] = rig.folder / "never-written";
    }
    return rig.start();
  }

  void take(const Step& step) {
    switch (step.kind) {
      case Step::Kind::send:
        exchange(step);
        break;
      case Step::Kind::sleep:
        std::this_thread::sleep_for(std::chrono::duration<double>(std::stod(step.text)));
        break;
      case Step::Kind::await_state:
        on_cadence_ = false;
        if (!live::eventually([&] { return poll().starts_with("<" + step.text + "|"); })) {
          differ(step, "ours stays at " + poll());
        }
        break;
      case Step::Kind::reconnect:
        on_cadence_ = false;
        sender_ = rig_.connect();
        break;
    }
  }

  void exchange(const Step& step) {
    const std::string bytes = step.bytes();
    if (step.answers.size() == 1 && is_report(step.answers[0])) {
      compare_report(step, bytes);
      return;
    }
    sender_.send(bytes);
    // Where a move is cut short depends on timing.
    position_known_ &= bytes != "!" && bytes != "\x85" && std::ranges::count(step.answers, "ALARM:3") == 0;
    for (const std::string& expected : step.answers) {
      const std::string ours = next_line();
      on_cadence_ |= ours.starts_with("GrblHAL");
      if (without_prose(ours) != without_prose(expected)) {
        differ(step, fmt::format("expected {:?}, ours is {:?}", expected, ours));
      }
    }
  }

  // The recording paused after each byte, so a report that does not agree yet is asked for again.
  void compare_report(const Step& step, const std::string& request) {
    const std::string& expected = step.answers[0];
    const bool full = request == "\x87";
    on_cadence_ &= !is_moving(expected);
    std::string ours;
    bool first = true;
    const auto agrees = [&] {
      ours = poll(request);
      on_cadence_ &= std::exchange(first, false);
      return comparable(ours, expected, full) == comparable(expected, expected, full);
    };
    if (!live::eventually(agrees)) {
      differ(step, fmt::format("expected {}, ours is {}", expected, ours));
    }
  }

  // A report less what timing decides. Which `?` carries the rare fields is known only while every poll since
  // the last reset is in the transcript.
  std::string comparable(std::string_view report, std::string_view expected, bool full) const {
    const bool braking = expected.starts_with("<Hold:1");
    auto fields = text::split(report.substr(0, report.size() - 1), '|');
    std::string text(braking ? fields[0].substr(0, fields[0].find(':')) : fields[0]);
    for (const std::string_view field : std::span(fields).subspan(1)) {
      const std::string_view name = field.substr(0, field.find(':'));
      if (name.ends_with("Pos")) {
        text += position_known_ && !is_moving(expected) ? field : name;
      } else if (name == "Bf" || name == "FS") {
        text += braking ? name : field;
      } else if (full || on_cadence_) {
        text += field;
      }
    }
    return text;
  }

  std::string poll(std::string_view request = "?") {
    sender_.send(request);
    std::string line = sender_.next_line();
    for (; !is_report(line); line = sender_.next_line()) {
      unclaimed_.push_back(line);
    }
    return line;
  }

  std::string next_line() {
    if (unclaimed_.empty()) {
      return sender_.next_line();
    }
    std::string line = std::move(unclaimed_.front());
    unclaimed_.pop_front();
    return line;
  }

  void differ(const Step& step, std::string_view what) {
    differences_.push_back(fmt::format("{}: after {:?}: {}", step.line, step.text.substr(0, 40), what));
  }

  live::Rig rig_;
  live::Client sender_;
  std::deque<std::string> unclaimed_;  // Lines that came while a report was awaited.
  std::vector<std::string> differences_;
  bool position_known_ = true;
  bool on_cadence_ = true;
};

}  // namespace

std::vector<std::string> replay(const Session& session, bool cooling_absent) {
  return Replay(cooling_absent).play(session);
}

}  // namespace gfpulse::transcripts
