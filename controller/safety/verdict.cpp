#include "controller/safety/verdict.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace gfpulse::safety {
namespace {

constexpr std::size_t longest_verdict = 1023;

bool flag_in(const nlohmann::json& object, const char* key, bool otherwise) {
  const auto found = object.find(key);
  return found != object.end() && found->is_boolean() ? found->get<bool>() : otherwise;
}

std::string text_in(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace

bool Verdict::is_fatal() const {
  constexpr auto fatal =
      std::to_array<std::string_view>({"FIRE", "CRASH", "EMISSION", "AIRFLOW", "CRITICAL"});
  return !fire_ok && std::ranges::find(fatal, name) != fatal.end();
}

std::optional<Verdict> parse_verdict(std::string_view text, Instant now) {
  if (text.size() > longest_verdict) {
    return std::nullopt;
  }
  const auto object = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  const auto stamp = object.find("ts_mono");
  if (stamp == object.end() || !stamp->is_number()) {
    return std::nullopt;
  }
  const double age_s = to_seconds(now.time_since_epoch()) - stamp->get<double>();
  if (age_s < 0 || age_s > to_seconds(verdict_lifetime)) {
    return std::nullopt;
  }
  const std::string name = text_in(object, "verdict");
  const std::chrono::duration<double> stamp_s(stamp->get<double>());
  return Verdict{.stamp = Instant(std::chrono::round<std::chrono::microseconds>(stamp_s)),
                 .name = name,
                 .reason = text_in(object, "reason"),
                 .fire_ok = flag_in(object, "fire_ok", false),
                 .hold = flag_in(object, "hold", true),
                 .resume_ok = flag_in(object, "resume_ok", false),
                 .armed = flag_in(object, "armed", false),
                 .ack_wait = flag_in(object, "ack_wait", false) || name == "ACK",
                 .button_reserved = flag_in(object, "button_reserved", false)};
}

}  // namespace gfpulse::safety
