#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "controller/interface/messages.hpp"
#include "controller/interface/options.hpp"
#include "controller/standing.hpp"
#include "feeder/tick_queue.hpp"

namespace gfpulse::controller {

class Core;

// The protocol, the planner and the renderer as one state machine, with no I/O and no clock. Equal
// timestamped events give equal bytes in the queue, however often `advance` is called between them.
class Controller {
 public:
  Controller(Instant now, const Options& options, const BootFiles& files, feeder::TickQueue& queue);
  Controller(const Controller&) = delete;
  Controller& operator=(const Controller&) = delete;
  ~Controller();

  // Deliver the feeder's reports before any other event of the same instant, and before `advance`.
  void handle(Instant now, const Event& event);

  // Runs timers and produces ticks up to `until`, and returns the instant reached. That is earlier if the
  // head came to rest or the input ran dry on the way: carry out the effects, then call again.
  Instant advance(Instant until);

  [[nodiscard]] std::optional<Effect> next_effect();

  // When `advance` is next needed, or `never`. In motion that is at most `stride` away: the lead on the wall
  // clock, and as much as the device's queue covers in virtual time.
  [[nodiscard]] Instant next_deadline(Duration stride) const;

  // How many bytes the input can take. A pipe is read no faster; a TCP sender must count for itself.
  [[nodiscard]] std::size_t input_room() const;

  // The line for a new sender from outside this machine that is to be closed unheard, if it is to be.
  [[nodiscard]] std::optional<std::string_view> keep_out_notice() const;

  [[nodiscard]] Standing standing() const;

 private:
  std::unique_ptr<Core> core_;
};

}  // namespace gfpulse::controller
