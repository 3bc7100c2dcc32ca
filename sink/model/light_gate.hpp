#pragma once

namespace gfpulse::sink {

struct Switches {
  bool button_down = false;
  bool lid_closed = true;
  bool interlock_open = false;
};

// What stands between the FIRE bit and the light.
class LightGate {
 public:
  explicit LightGate(bool has_button) : has_button_(has_button) {}

  [[nodiscard]] bool locked() const { return locked_; }
  [[nodiscard]] bool passes() const { return connected_ && !button_latch_ && !switches_.interlock_open; }

  // FIRE is connected only as a run starts, so an unlock during a run leaves that run dark.
  void start_run() { connected_ = !locked_; }
  void disconnect() { connected_ = false; }

  void lock() {
    locked_ = true;
    disconnect();
    settle_button_latch();
  }

  void unlock() {
    locked_ = false;
    settle_button_latch();
  }

  void set_switches(const Switches& switches) {
    switches_ = switches;
    settle_button_latch();
  }

 private:
  void settle_button_latch() {
    if (locked_ || !switches_.lid_closed) {
      button_latch_ = true;
    } else if (switches_.button_down || !has_button_) {
      button_latch_ = false;
    }
  }

  bool has_button_;
  Switches switches_;
  bool locked_ = true;
  bool connected_ = false;
  bool button_latch_ = true;
};

}  // namespace gfpulse::sink
