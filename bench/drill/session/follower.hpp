#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bench/drill/session/conversation.hpp"
#include "bench/drill/session/journal.hpp"

namespace gfpulse::drill {

// Follows the job. From what the bench does and what the controller says, it works out which lines ran, which
// were dropped, and where darkness is excused, and tells that to the Commands of the running process.
class Follower {
 public:
  explicit Follower(Journal& journal) : journal_(journal) {}

  void queue(std::string_view line) { conversation_.queue(line); }  // Keeps a view of it.
  std::string take_lines_to_send();                                 // Those that there is room for.
  std::size_t unanswered() const { return conversation_.unanswered(); }

  // What the bench is about to do.
  void on_start() { conversation_ = {}; }
  void on_signal();
  void on_sending(std::string_view bytes);
  void on_delay(Duration duration);  // For so long, the controller may leave lines unread.
  void on_disturbance();             // It may hold the job and close the FIRE gate.
  void on_announced_disturbance();   // The same, where the controller has to warn if it closes the gate.
  void on_enclosure_moved();
  void on_press();
  void on_sender_gone();
  void forget_connection();

  void lose_track(const Loss& loss) { lose_track_at(offset(), loss); }
  void lose_position(const Loss& loss);  // The controller may also call the head's place by another name.

  // What the controller says.
  void hear_reply(std::string_view reply);
  void hear_reset();
  void hear_message(std::string_view message);
  void overhear(const controller::Log& log);  // With no sender to hear the messages.

  // After a reset, a stop, an alarm or a jog cancel, no line may be queued until it is certain which lines
  // were dropped, and where the dropped moves ended.
  void before_more_lines();
  bool unsettled() const { return flushing_ || commands().interrupted(); }
  void settle(const Point& position_mm);

  bool flushing() const { return flushing_; }
  bool awaits_banner() const { return awaits_banner_; }
  std::int64_t alarms() const { return alarms_; }

 private:
  // The last line answered, if it was refused. That may be the controller's word for cutting it short.
  struct Refusal {
    std::string_view line;
    Instant at;
    bool by_alarm;
  };

  Commands& commands() const { return journal_.life().commands; }
  std::int64_t offset() const { return journal_.life().offset(); }
  Instant now() const { return journal_.target().now(); }
  bool simulated() const { return journal_.target().simulated(); }
  bool delayed() const { return now() < delayed_until_; }

  // The length of the stream when the controller said what we hear now, at the least.
  std::int64_t offset_when_said() const;

  void on_sending_realtime(char byte);
  void hear_alarm(std::string_view alarm);
  void hear_light_restored();
  void lose_track_at(std::int64_t offset, const Loss& loss);
  std::optional<text::Line> take_answered();
  void accept_in_part(std::string_view line);
  void accept_line_in_hand();
  void forget_lines_in_flight();

  Journal& journal_;
  Conversation conversation_;
  std::optional<Refusal> refusal_;
  Instant delayed_until_{};
  std::int64_t alarms_ = 0;
  std::int64_t resets_unanswered_ = 0;
  bool awaits_banner_ = false;     // Since our own ^X.
  bool flushing_ = false;          // The controller may yet drop the lines in flight, or has done so unsaid.
  bool line_left_behind_ = false;  // An earlier sender's line may still be in hand.
  bool needs_press_ = false;       // The lid may have cut the light, however briefly it was open.
};

}  // namespace gfpulse::drill
