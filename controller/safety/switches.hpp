#pragma once

#include <optional>
#include <string>

#include "controller/link/files.hpp"

namespace gfpulse::safety {

// The lid, the interlock loop and the button, as last sampled.
class Switches {
 public:
  // Why the enclosure does not count as shut.
  enum class Breach { lid, interlock, unreadable };

  Switches(Instant now, bool present, link::Files& files)
      : files_(files), next_read_(present ? now : never) {}

  bool present() const { return next_read_ != never; }

  void advance(Instant now);
  Instant next_deadline() const { return next_read_; }

  void read_now();
  // Only a press that begins after this counts, and not one that the last sample was too early to see.
  void await_release();
  void on_read(const std::optional<std::string>& text);

  std::optional<Breach> breach() const;

  // True once for each time that the button was seen up and then down.
  bool take_press();

 private:
  link::Files& files_;
  Instant next_read_;
  int failed_reads_ = 0;
  bool lid_closed_ = true;
  bool interlock_open_ = false;
  bool button_down_ = true;  // A button that is down from the start has not been pressed.
  bool pressed_ = false;
};

}  // namespace gfpulse::safety
