#include "controller/host/recorded_sink.hpp"

#include <thread>

#include "sink/board/glowforge_sink.hpp"
#include "sink/null_sink.hpp"

namespace gfpulse::host {
namespace {

std::unique_ptr<sink::Sink> chosen_sink(const Setup& setup) {
  if (setup.device) {
    return std::make_unique<sink::GlowforgeSink>(
        sink::GlowforgePaths{.device = *setup.device, .inherited_descriptor = setup.pulse_descriptor});
  }
  return setup.led_root ? std::make_unique<sink::NullSink>(*setup.led_root)
                        : std::make_unique<sink::NullSink>();
}

}  // namespace

RecordedSink::RecordedSink(const Setup& setup, const Logger& log)
    : dump_(setup.records.dump, RecordFile::Earlier::dropped, log),
      latch_log_(setup.records.latch_log, RecordFile::Earlier::kept, log),
      attribute_log_(setup.records.attribute_log, RecordFile::Earlier::kept, log),
      inner_(chosen_sink(setup)),
      tap_(*inner_, tap_options(setup.write_stall)) {}

sink::TapOptions RecordedSink::tap_options(Duration write_stall) {
  return {.dump =
              [this](pulse::Bytes bytes) {
                dump_.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
              },
          .latch_log = [this](std::string_view line) { latch_log_.append_line(line); },
          .attribute_log = [this](std::string_view line) { attribute_log_.append_line(line); },
          .write_stall = write_stall,
          .block = [](Duration stall) { std::this_thread::sleep_for(stall); }};
}

std::optional<std::string> RecordedSink::incomplete_record() const {
  for (const RecordFile* record : {&dump_, &latch_log_, &attribute_log_}) {
    if (auto failure = record->failure()) {
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace gfpulse::host
