#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "bench/sim/observer.hpp"
#include "bench/sim/options.hpp"
#include "controller/config/mechanics.hpp"
#include "sink/model/device_model.hpp"

namespace gfpulse::sim {

// What outlives a process: the time, the files and the device.
class Surroundings {
 public:
  Surroundings(Observer& observer, SinkKind sink, const sink::ModelOptions& options);
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;
  ~Surroundings() = default;

  Observer& observer() const { return observer_; }
  sink::DeviceModel* model() { return model_ ? &*model_ : nullptr; }
  bool supervised() const { return supervised_; }

  Instant now() const { return now_; }
  void advance(Instant to);

  void set_file(controller::File file, std::optional<std::string> text);
  std::optional<std::string> file(controller::File file) const;
  config::Mechanics configured_mechanics() const;

  std::set<controller::File> unwritable;
  HomingCommand homing_command;

 private:
  void emit(pulse::Bytes bytes);
  void end_run(sink::RunEnd how);

  Observer& observer_;
  bool supervised_;
  Instant now_{std::chrono::seconds(1000)};  // Not zero, so that a time stamp can lie in the past.
  std::map<controller::File, std::string> files_;
  std::optional<sink::DeviceModel> model_;
  bool run_has_played_ = false;
};

}  // namespace gfpulse::sim
