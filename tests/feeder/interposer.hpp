#pragma once

#include <functional>
#include <utility>

#include "sink/sink.hpp"

namespace gfpulse::feeder {

// Lets a test act just ahead of one call, as the other thread, another process or the passing of time could.
class Interposer final : public sink::Sink {
 public:
  using Act = std::function<void()>;

  explicit Interposer(Sink& inner) : inner_(inner) {}

  void before_next_write(Act act) { before_write_ = std::move(act); }
  void before_next_set(sink::Attribute attribute, Act act) {
    watched_ = attribute;
    before_set_ = std::move(act);
  }

  sink::Error write(pulse::Bytes bytes) override {
    perform_once(before_write_);
    return inner_.write(bytes);
  }

  sink::Error set(sink::Attribute attribute, std::int64_t value) override {
    if (attribute == watched_) {
      perform_once(before_set_);
    }
    return inner_.set(attribute, value);
  }

  sink::Error open() override { return inner_.open(); }
  sink::Error arm_dead_man() override { return inner_.arm_dead_man(); }
  void close() override { inner_.close(); }
  sink::Error seek(sink::Clear what) override { return inner_.seek(what); }
  sink::Reading<std::int64_t> get(sink::Attribute attribute) override { return inner_.get(attribute); }
  sink::Reading<sink::State> state() override { return inner_.state(); }
  sink::Reading<sink::Counters> counters() override { return inner_.counters(); }

 private:
  static void perform_once(Act& pending) {
    if (const Act act = std::exchange(pending, nullptr)) {
      act();
    }
  }

  Sink& inner_;
  Act before_write_;
  sink::Attribute watched_{};
  Act before_set_;
};

}  // namespace gfpulse::feeder
