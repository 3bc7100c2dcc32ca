#pragma once

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "sink/model/device_model.hpp"

struct fuse;

namespace gfpulse::sink {

// The device model on the wall clock, behind the board's own paths: /dev/glowforge, /sys/glowforge,
// /sys/class/leds and /dev/input/event0.
class MountedModel {
 public:
  struct Machine {
    explicit Machine(const ModelOptions& options);

    DeviceModel model;
    Switches switches;
    std::string switch_events;  // Not yet read.
    std::vector<pulse::Byte> emitted;
    bool held_open = false;
  };

  explicit MountedModel(const ModelOptions& options = {});
  MountedModel(const MountedModel&) = delete;
  MountedModel& operator=(const MountedModel&) = delete;
  ~MountedModel();

  // Calls `use` with the machine as it is now. `use` must not touch the mount.
  template <class Use>
  auto with(Use use) {
    const std::scoped_lock guard(mutex_);
    machine_.model.advance(std::chrono::steady_clock::now());
    return use(machine_);
  }

  void set_switches(const Switches& switches);

 private:
  std::mutex mutex_;
  Machine machine_;
  fuse* fuse_;
  std::thread server_;
};

}  // namespace gfpulse::sink
