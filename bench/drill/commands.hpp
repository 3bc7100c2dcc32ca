#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/job/history.hpp"

namespace gfpulse::drill {

// Works out what one controller process was told to do, so that the job rules can judge its stream.
// Every `offset` is the length of the stream at the time.
class Commands {
 public:
  using Modes = checks::Interruption::Modes;

  // Why the bench cannot follow the head. It finds it again after a reset, unless the cause is lasting.
  struct Loss {
    std::string_view cause;
    bool lasting = false;
  };

  // A stretch of the stream that the bench could follow. The offsets of its history count from `from`.
  struct Leg {
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::optional<Point> start_mm;  // Nothing for the first, which starts where the process does.
    std::string job;
    std::int64_t lines = 0;
    checks::History history;
  };

  void accept(std::string_view line);
  void take_realtime(char byte, std::int64_t offset);
  void forget_overrides() { percents_ = {}; }

  // Something may hold the job, cancel a jog, or close the FIRE gate; and the gate is known to be open again.
  void hold();
  void darken(std::int64_t offset);
  void relight(std::int64_t offset);

  // The queued moves were dropped. `settle` follows once they have ended, and before the next line is sent.
  void interrupt(Modes modes);
  bool interrupted() const { return interruption_.has_value(); }
  bool jog_in_doubt() const { return jogging_ && interruption_ == Modes::kept; }
  void settle(std::int64_t offset, const Point& position_mm);

  void lose_track(std::int64_t offset, const Loss& loss);

  // Why the bench cannot follow the head past this line, or nothing if it can.
  static std::optional<Loss> obscures(std::string_view line);

  // Call once, at the end of the stream.
  void finish(std::int64_t offset);

  const std::vector<Leg>& legs() const { return legs_; }
  std::string job() const;  // Of all legs.
  const std::optional<Loss>& first_loss() const { return first_loss_; }
  bool stores_something() const { return stores_something_; }  // That outlives the process.

 private:
  struct Percents {
    int feed = 100;
    int rapid = 100;
    int power = 100;
  };

  checks::History& history() { return legs_.back().history; }
  std::int64_t in_leg(std::int64_t offset) const;
  void take_override(unsigned char byte);
  void note_overrides();
  void end_interruption(std::int64_t offset);

  std::vector<Leg> legs_{Leg{}};
  std::optional<Loss> first_loss_;
  bool lost_ = false;
  bool lost_for_good_ = false;
  std::optional<Modes> interruption_;
  std::optional<std::int64_t> dark_from_;  // In the last leg.
  Percents percents_;
  bool jogging_ = false;
  bool checking_ = false;
  bool stores_something_ = false;
};

}  // namespace gfpulse::drill
