#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "checks/job/history.hpp"

namespace gfpulse::drill {

// Works out what one controller process was told to do, so that the job rules can judge its stream.
// Every `offset` is the length of the stream at the time.
class Commands {
 public:
  using Modes = checks::Interruption::Modes;

  // Where the bench lost track of the head. The job rules judge the stream up to there.
  struct Horizon {
    std::int64_t offset;
    std::string cause;
  };

  void accept(std::string_view line);
  void take_realtime(char byte, std::int64_t offset);

  // Something may hold the job, cancel a jog, or close the FIRE gate; and the gate is known to be open again.
  void hold();
  void darken(std::int64_t offset);
  void relight(std::int64_t offset);

  // The queued moves were dropped. `settle` follows once they have ended, and before the next line is sent.
  void interrupt(Modes modes);
  bool interrupted() const { return interruption_.has_value(); }
  void settle(std::int64_t offset);

  void lose_track(std::int64_t offset, std::string_view cause);

  // Why the bench cannot follow the head past this line, or nothing if it can.
  static std::optional<std::string_view> obscures(std::string_view line);

  // Call once, at the end of the stream.
  void finish(std::int64_t offset);

  const std::string& job() const { return job_; }
  const checks::History& history() const { return history_; }
  const std::optional<Horizon>& horizon() const { return horizon_; }
  bool stores_something() const { return stores_something_; }  // That outlives the process.

 private:
  struct Percents {
    int feed = 100;
    int rapid = 100;
    int power = 100;
  };

  void take_override(unsigned char byte);

  std::string job_;
  std::int64_t lines_ = 0;
  checks::History history_;
  std::optional<Horizon> horizon_;
  std::optional<Modes> interruption_;
  std::optional<std::int64_t> dark_from_;
  Percents percents_;
  bool jogging_ = false;
  bool checking_ = false;
  bool stores_something_ = false;
};

}  // namespace gfpulse::drill
