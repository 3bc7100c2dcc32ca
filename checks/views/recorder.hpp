#pragma once

#include <vector>

#include "checks/setup.hpp"
#include "checks/views/burn/picture.hpp"
#include "checks/views/burn/row_pitch.hpp"
#include "checks/views/trace.hpp"
#include "checks/views/travel.hpp"

namespace gfpulse::views {

// All that the picture and the page show of a stream.
struct Recording {
  Picture picture;
  Travel travel;
  Trace trace;
};

// Records a stream of any length as it arrives, in bounded memory. How it is cut into pieces does not matter.
class Recorder {
 public:
  explicit Recorder(const checks::Setup& setup);  // Only the mechanics and the start are used.

  void feed(pulse::Bytes bytes);
  Recording finish();  // Once, after the last byte.

 private:
  void record(pulse::Bytes bytes);
  void record_block(const checks::Block& block, pulse::Bytes bytes);
  void pass_ticks(const checks::Block& block, int begin, int end);
  int piece_bytes(const checks::Block& block) const;
  void deposit();

  Plane plane_;
  Mark mark_;
  std::vector<pulse::Byte> partial_block_;

  // Energy is gathered until the head has moved a fair part of a cell, and goes to the grid at its centre.
  struct Gathered {
    Xy from;
    double ticks = 0;  // At full power.
    Xy moment;
  } gathered_;

  DoseGrid grid_;
  RowPitch rows_;
  RowPitch columns_;
  Travel travel_;
  Trace trace_;
};

// The same for a stream that is all in memory.
Recording record_stream(const checks::Setup& setup, pulse::Bytes stream);

}  // namespace gfpulse::views
