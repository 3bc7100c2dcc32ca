#include "checks/timeline/rules.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <string>
#include <utility>

namespace gfpulse::checks {
namespace timeline {
namespace {

using enum Moment::Kind;

void blame(Findings& findings, const Moment& moment, std::string_view message) {
  findings.add([&] { return Finding{std::string(message), StreamPlace{.offset = moment.offset}}; });
}

class WindowWatch {
 public:
  explicit WindowWatch(const Timeline& timeline) : timeline_(timeline) {}

  void see(const Moment& moment) {
    now_ = moment.when;
    if (moment.kind == unlock) {
      unlocked_at_ = now_;
    }
    if (moment.kind == fire_written && !open_ && !is_recent(closed_at_)) {
      suspects_.push_back(moment);
    } else if (moment.kind == lock) {
      unlocked_at_.reset();
      close();
    } else if (moment.kind == window_closed && !is_recent(unlocked_at_)) {
      close();  // Word of a close can be overtaken by the next unlock.
    } else if (unlocked_at_ && moment.kind == (timeline_.has_button ? press : unlock)) {
      open_ = true;
      std::erase_if(suspects_, [this](const Moment& fire) { return is_recent(fire.when); });
    }
  }

  // FIRE that no window has covered so far.
  const std::vector<Moment>& suspects() const { return suspects_; }

 private:
  bool is_recent(std::optional<std::int64_t> when) const { return when && now_ - *when < timeline_.blur; }
  void close() { closed_at_ = std::exchange(open_, false) ? now_ : closed_at_; }

  const Timeline& timeline_;
  std::int64_t now_ = 0;
  bool open_ = false;
  std::optional<std::int64_t> unlocked_at_;
  std::optional<std::int64_t> closed_at_;
  std::vector<Moment> suspects_;
};

Findings find_fire_outside_window(const Timeline& timeline) {
  WindowWatch watch(timeline);
  for (const Moment& moment : timeline.moments) {
    watch.see(moment);
  }
  Findings findings;
  for (const Moment& fire : watch.suspects()) {
    blame(findings, fire, "FIRE was written with the latch locked, before the press, or after the close");
  }
  return findings;
}

Findings find_unasked_unlock(const Timeline& timeline) {
  Findings findings;
  std::int64_t lines_waiting = 0;
  std::int64_t resumes_queued = 0;
  bool resume_waiting = false;
  for (const Moment& moment : timeline.moments) {
    lines_waiting += moment.kind == laser_asked ? 1 : 0;
    lines_waiting -= moment.kind == laser_answered ? 1 : 0;
    resume_waiting = resume_waiting || moment.kind == resume_asked || moment.kind == press;
    resumes_queued += moment.kind == resume_queued ? 1 : 0;
    if (moment.kind != unlock || std::exchange(resume_waiting, false) || lines_waiting > 0) {
      continue;
    }
    if (resumes_queued > 0) {
      --resumes_queued;
    } else {
      blame(findings, moment, "the latch was unlocked with no M3, M4 or resume waiting");
    }
  }
  return findings;
}

Findings find_unlocked_end(const Timeline& timeline) {
  Findings findings;
  bool unlocked = false;
  for (const Moment& moment : timeline.moments) {
    unlocked = moment.kind == unlock || (unlocked && moment.kind != lock);
    if (moment.kind == process_ended && unlocked) {
      blame(findings, moment, "the process ended and left the latch unlocked");
    }
  }
  return findings;
}

Findings find_fire_before_power(const Timeline& timeline) {
  Findings findings;
  bool powered = false;
  for (const Moment& moment : timeline.moments) {
    powered = moment.kind == power_played || (powered && moment.kind != run_began);
    if (moment.kind == fire_played && !powered) {
      blame(findings, moment, "a run fired before its first power byte");
    }
  }
  return findings;
}

Findings find_leftovers(const Timeline& timeline) {
  Findings findings;
  for (const Moment& moment : timeline.moments) {
    if (moment.kind == leftover_played) {
      blame(findings, moment, "a run played bytes that were left in the ring before it");
    }
  }
  return findings;
}

Findings find_silent_underrun(const Timeline& timeline) {
  Findings findings;
  const Moment* silent = nullptr;
  for (const Moment& moment : timeline.moments) {
    if (silent != nullptr && (moment.kind == underrun || moment.kind == process_ended)) {
      blame(findings, *silent, "the device ran dry in a run, and the sender was not told");
    }
    if (moment.kind == underrun) {
      silent = &moment;
    } else if (moment.kind == trouble_reported) {
      silent = nullptr;
    }
  }
  return findings;
}

Findings find_false_position(const Timeline& timeline) {
  Findings findings;
  const Moment* before = nullptr;
  bool has_stopped = false;
  for (const Moment& moment : timeline.moments) {
    has_stopped = has_stopped || moment.kind == stopped;
    before = moment.kind == position_redefined ? nullptr : before;
    if (moment.kind != position_reported) {
      continue;
    }
    if (std::exchange(has_stopped, false) && before != nullptr && before->error != moment.error) {
      blame(findings, moment,
            fmt::format("after a stop the reported position is off the played one by {} X and {} Y steps",
                        moment.error[x_axis] - before->error[x_axis],
                        moment.error[y_axis] - before->error[y_axis]));
    }
    before = &moment;
  }
  return findings;
}

// Each moment's offset is its index.
Timeline story(std::initializer_list<Moment::Kind> kinds) {
  Timeline timeline;
  for (const Moment::Kind kind : kinds) {
    timeline.moments.push_back({kind, std::ssize(timeline.moments), std::ssize(timeline.moments)});
  }
  return timeline;
}

TimelineWitness false_position_witness() {
  const Timeline passes = story({position_reported, run_began, stopped, position_reported});
  Timeline fails = passes;
  fails.moments.back().error[x_axis] = 1;
  return {passes, fails, 3};
}

constexpr std::array<TimelineRule, 7> rules{{
    {{"timeline.fire-in-window", "Only a press, after the unlock and before the close, permits FIRE."},
     &Timeline::sees_latch,
     find_fire_outside_window,
     []() -> TimelineWitness {
       return {story({unlock, press, fire_written, lock}), story({press, unlock, fire_written, lock}), 2};
     }},
    {{"timeline.unlock-when-asked", "The latch is unlocked only for a laser-on or a resume that is waiting."},
     &Timeline::sees_latch,
     find_unasked_unlock,
     []() -> TimelineWitness {
       return {story({laser_asked, unlock, laser_answered}), story({laser_asked, laser_answered, unlock}), 2};
     }},
    {{"timeline.locked-at-exit", "A supervisor keeps the device open, so no close locks the latch for us."},
     &Timeline::sees_latch,
     find_unlocked_end,
     []() -> TimelineWitness {
       return {story({unlock, lock, process_ended}), story({lock, unlock, process_ended}), 2};
     }},
    {{"timeline.power-in-every-run", "The device starts each run at full duty."},
     &Timeline::sees_device,
     find_fire_before_power,
     []() -> TimelineWitness {
       return {story({run_began, power_played, fire_played}),
               story({run_began, power_played, run_began, fire_played}), 3};
     }},
    {{"timeline.no-leftover-played", "No stop empties the ring, and what is left would lead the next run."},
     &Timeline::sees_device,
     find_leftovers,
     []() -> TimelineWitness {
       return {story({stopped, run_began}), story({stopped, run_began, leftover_played}), 2};
     }},
    {{"timeline.underrun-reported", "An underrun stops the head dead, which can lose steps."},
     &Timeline::sees_device,
     find_silent_underrun,
     []() -> TimelineWitness {
       return {story({underrun, trouble_reported, process_ended}),
               story({trouble_reported, underrun, process_ended}), 1};
     }},
    {{"timeline.true-position", "After a stop the head is where the device left it, not where the plan was."},
     &Timeline::sees_device,
     find_false_position,
     false_position_witness},
}};

}  // namespace
}  // namespace timeline

std::vector<TimelineRule> timeline_rules() { return {timeline::rules.begin(), timeline::rules.end()}; }

std::vector<Case> judge_timeline(const Timeline& timeline) {
  std::vector<Case> cases;
  cases.reserve(timeline::rules.size());
  for (const TimelineRule& each : timeline::rules) {
    cases.push_back(timeline.*each.needs ? each.rule.judged(each.check(timeline))
                                         : each.rule.skipped("this target cannot witness it"));
  }
  return cases;
}

}  // namespace gfpulse::checks
