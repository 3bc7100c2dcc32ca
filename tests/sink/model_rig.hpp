#pragma once

#include <boost/test/unit_test.hpp>
#include <vector>

#include "sink/model/device_model.hpp"

namespace gfpulse::sink {

using namespace std::chrono_literals;
using ByteVector = std::vector<pulse::Byte>;

// An open model that is idle and unlocked. Its tick is the driver's default, 100 microseconds.
struct ModelRig {
  explicit ModelRig(const ModelOptions& options = {}) : model({}, options, witness()) {
    model.open();
    model.set(Attribute::enable, 1);
    model.set(Attribute::laser_latch, 0);
  }

  Witness witness() {
    return {
        .run_ended = [this](Instant at, RunEnd) { ended_after = at - Instant(); },
        .emitted = [this](pulse::Bytes bytes) { emitted.insert(emitted.end(), bytes.begin(), bytes.end()); }};
  }

  void run(const ByteVector& bytes) {
    BOOST_REQUIRE(model.write(bytes) == ok);
    BOOST_REQUIRE(model.set(Attribute::run, 1) == ok);
  }

  void wait(Duration duration) { model.advance(now += duration); }

  Instant now;
  Duration ended_after{};
  ByteVector emitted;
  DeviceModel model;
};

}  // namespace gfpulse::sink
