#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "controller/config/config.hpp"
#include "controller/link/files.hpp"

namespace gfpulse::machine {

// What is known about where the head and the lens stand, and so where they may go. X and Y are free until
// they are homed. The lens has no such slack, so until it is referenced it stays where it is.
class Frame {
 public:
  Frame(link::Files& files, const config::Mechanics& mechanics) : files_(files), mechanics_(mechanics) {}

  bool referenced(Axis axis) const { return limits_[axis].has_value(); }
  bool homed() const { return referenced(x_axis) && referenced(y_axis); }
  bool admits(const Steps& from, const Steps& target) const;

  // `least` is the lowest X and Y of the envelope.
  void reference_head(const Steps& least);

  // Returns the step of the hall sensor's edge.
  std::int64_t reference_lens();

  // Returns whether the axis had a reference to lose.
  bool drop(Axis axis);
  void drop_all();

  // The device's counters are being zeroed with the head here. `source` says why, for the anchor file.
  void anchor(const Steps& position, std::string_view source);
  Steps position_of(const Steps& counters) const;

  // The far edges, from the keys or opened up so that the operator can find the real ones. Needs `homed`.
  void apply_envelope();
  void open_envelope();
  bool close_envelope();
  bool envelope_open() const { return closed_edges_.has_value(); }
  double far_edge_mm(Axis axis) const;

  // Without the tray the bed is lower, so every Z reads higher. Returns the shift in steps.
  std::int64_t set_tray(bool out);
  bool tray_out() const { return tray_shift_.has_value(); }
  void write_tray_marker(bool out);

 private:
  struct Range {
    std::int64_t least;
    std::int64_t most;
  };

  void set_far_edges(const Steps& edges);
  void write_anchor();

  link::Files& files_;
  const config::Mechanics& mechanics_;
  PerAxis<std::optional<Range>> limits_;
  std::optional<Steps> closed_edges_;
  std::optional<std::int64_t> tray_shift_;
  Steps anchor_{};
  std::string_view anchor_source_;
};

// Lens heights are whole half-steps.
std::int64_t lens_steps(double height_mm);

}  // namespace gfpulse::machine
