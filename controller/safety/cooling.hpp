#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "controller/link/files.hpp"
#include "controller/safety/verdict.hpp"

namespace gfpulse::safety {

// Both directions of the talk with the cooling service: its verdict, and our report of what we need.
class Cooling {
 public:
  enum class Tier { clear, pause, fail, stale };

  // What the machine is doing, apart from the armed window.
  struct Activity {
    bool flood = false;
    bool in_job = false;  // Run or Hold.
    bool homing = false;  // The homing command reports for itself.
    config::PowerModel model = config::PowerModel::density;
  };

  Cooling(Instant now, const controller::Options& options, link::Files& files, link::Outbox& outbox);

  void on_read(Instant now, const controller::FileRead& read);
  void on_answer(Instant now, std::int64_t serial);
  void advance(Instant now, const Activity& activity);
  Instant next_deadline(Instant now) const;

  void read_now();

  Tier tier(Instant now) const;
  const Verdict& verdict() const { return verdict_; }

  // From the start of an arming until its window closes.
  void set_armed(Instant now, bool armed);

  // The service has taken this very window, and not an earlier one, and it still answers.
  bool acknowledged(Instant now) const { return !supervised_ || (acknowledged_ && now < answer_deadline()); }

  // When the silence after the last answered report becomes too long for an open window.
  Instant answer_deadline() const;

 private:
  bool wants_airflow() const { return armed_ || activity_.flood; }
  void post(Instant now);

  link::Files& files_;
  link::Outbox& outbox_;
  bool supervised_;
  bool posts_;

  Verdict verdict_;
  Instant fresh_until_{};
  Instant next_read_;

  Activity activity_;
  bool armed_ = false;
  bool cooling_down_ = false;
  Instant next_post_;
  std::int64_t posts_sent_ = 0;
  Instant last_answer_;

  std::int64_t first_armed_post_ = 0;
  std::optional<std::int64_t> first_read_after_answer_;
  bool acknowledged_ = false;
};

}  // namespace gfpulse::safety
