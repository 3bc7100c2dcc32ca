#include "controller/safety/cooling.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gfpulse::safety {
namespace {

constexpr Duration read_period = std::chrono::milliseconds(500);
// While an operator waits for the fans.
constexpr Duration eager_read_period = std::chrono::milliseconds(100);
constexpr Duration post_period = std::chrono::seconds(1);
constexpr Duration longest_silence = std::chrono::seconds(3);

}  // namespace

Cooling::Cooling(Instant now, const controller::Options& options, link::Files& files, link::Outbox& outbox)
    : files_(files),
      outbox_(outbox),
      supervised_(options.has_verdict),
      posts_(options.has_verdict || options.posts_cooling),
      next_read_(supervised_ ? now : never),
      next_post_(posts_ ? now : never),
      last_answer_(now) {
  if (!supervised_) {
    verdict_ = {.fire_ok = true, .hold = false, .resume_ok = true};
    fresh_until_ = never;
  }
}

void Cooling::read_now() {
  if (supervised_) {
    files_.read(link::File::verdict);
  }
}

void Cooling::on_read(Instant now, const controller::FileRead& read) {
  const std::optional<Verdict> verdict = parse_verdict(read.text.value_or(""), now);
  if (!verdict) {
    return;
  }
  if (!verdict->reason.empty() && verdict->reason != verdict_.reason) {
    outbox_.warn(verdict->reason);
  }
  verdict_ = *verdict;
  fresh_until_ = verdict_.stamp + verdict_lifetime;
  acknowledged_ = verdict_.armed && first_read_after_answer_ && read.serial >= *first_read_after_answer_;
}

void Cooling::on_answer(Instant now, std::int64_t serial) {
  last_answer_ = now;
  if (supervised_ && armed_ && serial >= first_armed_post_ && !first_read_after_answer_) {
    first_read_after_answer_ = files_.read(link::File::verdict);
    next_read_ = now + eager_read_period;
  }
}

void Cooling::advance(Instant now, const Activity& activity) {
  const bool wanted_airflow = wants_airflow();
  activity_ = activity;
  cooling_down_ = activity.in_job && (cooling_down_ || wanted_airflow);
  if (wants_airflow() != wanted_airflow || (now >= next_post_ && !activity.homing)) {
    post(now);
  }
  if (now >= next_read_) {
    if (!files_.reading(link::File::verdict)) {
      read_now();
    }
    next_read_ = now + (armed_ && !acknowledged_ ? eager_read_period : read_period);
  }
}

Instant Cooling::next_deadline(Instant now) const {
  return std::min(
      {next_read_, activity_.homing ? never : next_post_, now < fresh_until_ ? fresh_until_ : never});
}

Cooling::Tier Cooling::tier(Instant now) const {
  if (now >= fresh_until_) {
    return Tier::stale;
  }
  if (verdict_.fire_ok) {
    return Tier::clear;
  }
  return verdict_.is_fatal() ? Tier::fail : Tier::pause;
}

void Cooling::set_armed(Instant now, bool armed) {
  armed_ = armed;
  acknowledged_ = false;
  first_read_after_answer_.reset();
  post(now);
  first_armed_post_ = posts_sent_;
}

Instant Cooling::answer_deadline() const { return supervised_ ? last_answer_ + longest_silence : never; }

void Cooling::post(Instant now) {
  if (!posts_) {
    return;
  }
  const std::string_view idle_mode = cooling_down_ ? "cooldown" : "idle";
  outbox_.emit(controller::PostCooling{
      ++posts_sent_, fmt::format("mode={}&armed={:d}&model={}", wants_airflow() ? "run" : idle_mode, armed_,
                                 config::name(activity_.model))});
  next_post_ = now + post_period;
}

}  // namespace gfpulse::safety
