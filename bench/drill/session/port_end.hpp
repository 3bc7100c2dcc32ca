#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "bench/drill/session/journal.hpp"
#include "bench/sim/sender.hpp"

namespace gfpulse::drill {

// A client's end of its connection to the controller port, where each line gets one line in reply.
class PortEnd {
 public:
  explicit PortEnd(Journal& journal) : journal_(journal) {}

  bool connected() const { return connected_; }
  bool awaits_reply() const { return replies_owed_ > 0; }
  std::optional<std::size_t> last_reply() const { return last_reply_; }  // An index of the events.

  void on_connecting() {
    connected_ = true;
    replies_owed_ = 0;
    lines_ = {};
  }
  void on_closed() { connected_ = false; }
  void on_sending(std::string_view bytes) { replies_owed_ += std::ranges::count(bytes, '\n'); }

  void hear(std::string_view text) {
    lines_.read(text, [this](std::string_view line) {
      last_reply_ = journal_.note(Channel::port, line);
      replies_owed_ = std::max<std::int64_t>(replies_owed_ - 1, 0);
    });
  }

 private:
  Journal& journal_;
  bool connected_ = false;
  sim::LineReader lines_;
  std::int64_t replies_owed_ = 0;
  std::optional<std::size_t> last_reply_;
};

}  // namespace gfpulse::drill
