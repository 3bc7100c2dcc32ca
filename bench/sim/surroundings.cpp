#include "bench/sim/surroundings.hpp"

#include <algorithm>
#include <utility>

#include "controller/config/config.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::sim {

Surroundings::Surroundings(Observer& observer, SinkKind sink, const sink::ModelOptions& options)
    : observer_(observer), supervised_(options.supervised) {
  if (sink == SinkKind::model) {
    model_.emplace(now_, options,
                   sink::Witness{.run_began = [this] { observer_.on_run_began(); },
                                 .run_ended = [this](Instant, sink::RunEnd how) { end_run(how); },
                                 .emitted = [this](pulse::Bytes bytes) { emit(bytes); }});
  }
}

void Surroundings::advance(Instant to) {
  now_ = std::max(now_, to);
  if (model_) {
    model_->advance(now_);
  }
}

void Surroundings::set_file(controller::File file, std::optional<std::string> text) {
  if (!text) {
    files_.erase(file);
    return;
  }
  if (file == controller::File::switches && model_) {
    if (const auto bits = text::to_bits(text::trimmed(*text))) {  // A failed read moves no switch.
      model_->set_switches({.button_down = (*bits & button_down_bit) != 0,
                            .lid_closed = (*bits & lid_closed_bit) != 0,
                            .interlock_open = (*bits & interlock_open_bit) != 0});
    }
  }
  files_[file] = std::move(*text);
}

std::optional<std::string> Surroundings::file(controller::File file) const {
  const auto found = files_.find(file);
  return found == files_.end() ? std::nullopt : std::optional(found->second);
}

config::Mechanics Surroundings::configured_mechanics() const {
  return {.microsteps = config::parse_config(file(controller::File::config).value_or("")).config.microsteps};
}

void Surroundings::emit(pulse::Bytes bytes) {
  run_has_played_ = true;
  observer_.on_bytes(bytes);
}

void Surroundings::end_run(sink::RunEnd how) {
  if (std::exchange(run_has_played_, false) && how != sink::RunEnd::end_of_data) {
    observer_.on_bytes({&pulse::dark, 1});  // The driver drops FIRE itself.
  }
  observer_.on_run_ended(how);
}

}  // namespace gfpulse::sim
