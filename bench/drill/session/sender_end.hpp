#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "bench/drill/session/follower.hpp"
#include "bench/drill/session/journal.hpp"
#include "bench/drill/session/status.hpp"
#include "bench/sim/sender.hpp"

namespace gfpulse::drill {

// The sender's end of its connection. It sorts what arrives into status reports, replies, banners and other
// messages.
class SenderEnd {
 public:
  SenderEnd(Journal& journal, Follower& follower) : journal_(journal), follower_(follower) {}

  bool connected() const { return state_ == State::awaiting_greeting || state_ == State::greeted; }
  bool dropped() const { return state_ == State::dropped; }

  void on_start() { status_ = {}; }
  void on_connecting();
  void on_greeted();  // From now on a banner means a reset.
  void on_disconnecting();
  void on_dropped();
  void on_exit();
  void hear(std::string_view text);

  void on_asking_status() { ++statuses_owed_; }
  bool awaits_status() const { return statuses_owed_ > 0; }
  const Status& status() const { return status_; }

  std::optional<std::size_t> last_reply() const { return last_reply_; }  // An index of the events.

 private:
  enum class State {
    closed,
    dropped,  // It was the controller that closed it.
    awaiting_greeting,
    greeted,
  };

  void hear_line(std::string_view line);
  void hear_status(std::string_view report);

  Journal& journal_;
  Follower& follower_;
  State state_ = State::closed;
  sim::LineReader lines_;
  Status status_;
  std::int64_t statuses_owed_ = 0;
  std::optional<std::size_t> last_reply_;
};

}  // namespace gfpulse::drill
