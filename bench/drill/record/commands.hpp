#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/job/history.hpp"

namespace gfpulse::drill {

// Why the bench cannot follow the head.
struct Loss {
  static constexpr Loss until_reset(std::string_view cause) { return {cause, false}; }
  static constexpr Loss for_good(std::string_view cause) { return {cause, true}; }

  std::string_view cause;
  bool lasting;
};

// Works out what one controller process was told to do, so that the job rules can judge its stream.
// Every `offset` is the length of the stream at the time.
class Commands {
 public:
  using Modes = checks::Interruption::Modes;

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

  void hold();                        // Something may hold the job, or cancel a jog.
  void darken(std::int64_t offset);   // Something may close the FIRE gate.
  void relight(std::int64_t offset);  // It is known to be open again.

  // The queued moves were dropped. `settle` follows once they have ended, and before the next line is sent.
  void interrupt(Modes modes);
  bool interrupted() const { return interruption_.has_value(); }
  bool jog_in_doubt() const { return jogging_ && interruption_ == Modes::kept; }
  void settle(std::int64_t offset, const Point& position_mm);

  void lose_track(std::int64_t offset, const Loss& loss);

  // Why the bench cannot follow the head past this line, or nothing if it can.
  static std::optional<Loss> loss_at(std::string_view line);

  // Call once, at the end of the stream.
  void finish(std::int64_t offset);

  const std::vector<Leg>& legs() const { return legs_; }
  std::string job() const;  // Of all legs.
  const std::optional<Loss>& first_loss() const { return first_loss_; }
  bool stores_something() const { return stores_something_; }  // That outlives the process.

 private:
  enum class Track { held, lost_until_reset, lost_for_good };

  struct Percents {
    int feed = 100;
    int rapid = 100;
    int power = 100;
  };

  bool lost() const { return track_ != Track::held; }
  checks::History& history() { return legs_.back().history; }
  std::int64_t in_leg(std::int64_t offset) const;
  void take_override(char byte);
  void note_overrides();
  void end_interruption(std::int64_t offset);

  std::vector<Leg> legs_{Leg{}};
  std::optional<Loss> first_loss_;
  Track track_ = Track::held;
  std::optional<Modes> interruption_;
  std::optional<std::int64_t> dark_from_;  // In the last leg.
  Percents percents_;
  bool jogging_ = false;
  bool checking_ = false;
  bool stores_something_ = false;
};

}  // namespace gfpulse::drill
