#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "bench/drill/session/conversation.hpp"
#include "bench/drill/session/cooling_engine.hpp"
#include "bench/drill/session/status.hpp"
#include "bench/drill/targets/target.hpp"

namespace gfpulse::speed {

enum class Dump { kept, none };

// What a process has used so far.
struct Usage {
  Instant at;
  Duration cpu{};
  double context_switches = 0;
  double peak_mb = 0;
};

// A controller process at 32 microsteps, with its sender and its cooling service. Unlike a drill's session it
// keeps no record, which would cost more than the controller does. A refusal or an alarm throws.
class LiveController final : sim::Observer {
 public:
  LiveController(const std::string& program, Dump dump);

  void queue(std::string job);
  void send_now(std::string_view bytes) { target_->send(drill::Link::sender, bytes); }
  void freeze(Duration duration) { target_->freeze(duration); }

  Instant now() const { return target_->now(); }
  void sleep(Duration duration);
  // Looks every half millisecond, or when the controller speaks.
  void await(const std::function<bool()>& done);
  void await_answers();
  void await_state(std::string_view state);
  void await_end_of_stream();

  const drill::Status& status();
  Usage usage() const;
  pulse::Bytes stream() const { return stream_; }

 private:
  void on_output(std::string_view text) override;
  void on_exit(int /*status*/) override { trouble_ = "it ended"; }
  void on_written(pulse::Bytes bytes) override { stream_.insert(stream_.end(), bytes.begin(), bytes.end()); }
  std::optional<Duration> on_cooling_report(std::string_view query) override;

  void pass(Instant limit);
  void match_resolution();

  std::string program_;
  drill::CoolingEngine cooling_;
  std::list<std::string> jobs_;  // The conversation keeps views of them.
  drill::Conversation conversation_;
  sim::LineReader output_;
  drill::Status status_;
  bool status_owed_ = false;
  std::string resolution_;  // The answer to `$100`.
  std::string trouble_;
  std::vector<pulse::Byte> stream_;
  std::unique_ptr<drill::Target> target_;
};

}  // namespace gfpulse::speed
