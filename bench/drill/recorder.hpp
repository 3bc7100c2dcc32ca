#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bench/drill/conversation.hpp"
#include "bench/drill/cooling_engine.hpp"
#include "bench/drill/record.hpp"
#include "bench/drill/target.hpp"

namespace gfpulse::drill {

// Listens to a target: keeps the record, and the sender's picture of the controller. It never acts.
class Recorder final : public sim::Observer {
 public:
  using Kind = checks::Moment::Kind;

  void attach(Target& target) { target_ = &target; }

  void begin_life(const checks::Setup& setup, const checks::Timeline& timeline);
  Life& life() { return record.lives.back(); }
  void note(Channel channel, std::string_view text);
  void note(Kind kind);

  // The bench is about to do something that may hold the job and close the FIRE gate.
  void note_disturbance();
  // The same, where the controller has to give a warning if it closes the gate.
  void note_news();
  void note_sent(std::string_view bytes);
  void note_line_sent(std::string_view line);
  void note_delay(Duration duration);  // For so long, the controller may leave lines unread.
  void note_connected();
  void note_disconnected();
  void note_position_lost(const Commands::Loss& loss);
  void note_enclosure_moved();
  void note_press();
  void lose_track(std::int64_t offset, const Commands::Loss& loss);
  void accept_line_in_hand();
  void forget_lines();

  void on_output(std::string_view text) override;
  void on_sender_dropped() override;
  void on_port_output(std::string_view text) override;
  void on_port_dropped() override;
  void on_log(const controller::Log& log) override;
  void on_exit(int code) override;
  void on_standing(const controller::Standing& standing) override { life().standings.push_back(standing); }
  void on_written(pulse::Bytes bytes) override;
  void on_write_stuck() override;
  void on_bytes(pulse::Bytes bytes) override;
  void on_run_began() override;
  void on_run_ended(sink::RunEnd how) override;
  void on_latch(std::string_view word) override;
  void on_attribute(std::string_view line) override { note(Channel::attribute, line); }
  std::optional<Duration> on_cooling_report(std::string_view query) override;
  void on_homing_started(const controller::StartHoming& homing, std::string_view secret) override;
  void on_homing_ended() override { note(Channel::homing, "ended"); }

  Record record;
  Conversation conversation;
  CoolingEngine cooling;

  Status status;
  std::int64_t statuses_owed = 0;
  std::int64_t port_replies_owed = 0;
  std::optional<std::size_t> last_reply;  // Indexes of events.
  std::optional<std::size_t> last_port_reply;

  bool running = false;
  bool connected = false;
  bool dropped = false;  // It was the controller that closed the last connection.
  bool port_connected = false;
  bool greeted = false;          // The banner of this connection can no longer come.
  bool awaiting_banner = false;  // Since our own ^X.
  bool flushing = false;         // The controller may yet drop the lines in flight, or has done so unsaid.
  std::optional<int> exit_status;

 private:
  void hear(std::string_view line);
  void hear_status(std::string_view line);
  void hear_reply(std::string_view line);
  void hear_reset();
  void hear_message(std::string_view line);
  void hear_alarm(std::string_view line);
  bool delayed() const { return target_->now() < delayed_until_; }
  void overhear(const controller::Log& log);
  void accept_in_part(std::string_view line);
  sink::DeviceModel* model() const;

  // The length of the stream when the controller said what we hear now, at the least.
  std::int64_t offset_when_said();

  Target* target_ = nullptr;
  sim::LineReader output_;
  sim::LineReader port_output_;
  bool run_has_begun_its_work_ = false;  // It has played a power byte or FIRE.
  bool run_given_up_ = false;            // The sender has had an alarm since it began.
  std::int64_t leftovers_seen_ = 0;
  std::optional<std::ptrdiff_t> stuck_write_;  // Where it belongs in the timeline.
  Instant delayed_until_{};
  std::optional<std::int64_t> disarmed_at_;  // An offset.
  std::int64_t resets_unanswered_ = 0;
  bool line_left_behind_ = false;  // An earlier sender's line may still be in hand.
  bool needs_press_ = false;       // The lid may have cut the light, however briefly it was open.

  // The last line answered, if it was refused. That may be the controller's word for cutting it short.
  struct Refusal {
    std::string_view line;
    Instant at;
  };
  std::optional<Refusal> refusal_;
};

}  // namespace gfpulse::drill
