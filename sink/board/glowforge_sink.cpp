#include "sink/board/glowforge_sink.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <bit>
#include <charconv>
#include <cstring>

namespace gfpulse::sink {

GlowforgeSink::GlowforgeSink(const GlowforgePaths& paths)
    : device_(paths.device),
      inherited_(paths.inherited_descriptor),
      attributes_(paths.attribute_root, paths.led_root) {
  attributes_.keep_open(Attribute::state, O_RDONLY);
  attributes_.keep_open(Attribute::position, O_RDONLY);
  attributes_.keep_open(Attribute::laser_latch, O_WRONLY);
  attributes_.keep_open(Attribute::stop, O_WRONLY);
}

Error GlowforgeSink::open() {
  if (descriptor() < 0) {
    own_ = Descriptor(device_, O_WRONLY);
  }
  return error_of(descriptor());
}

Error GlowforgeSink::arm_dead_man() { return error_of(::flock(descriptor(), LOCK_EX)); }

void GlowforgeSink::close() { own_ = {}; }

Error GlowforgeSink::write(pulse::Bytes bytes) {
  const ssize_t taken = ::write(descriptor(), bytes.data(), bytes.size());
  // The driver never takes a part. Whatever did is not the driver, and the stream is torn.
  return taken >= 0 && taken != std::ssize(bytes) ? Error::io_error : error_of(taken);
}

Error GlowforgeSink::seek(Clear what) {
  return error_of(::lseek(descriptor(), static_cast<off_t>(what), SEEK_SET));
}

Error GlowforgeSink::set(Attribute attribute, std::int64_t value) {
  return attributes_.write(attribute, value);
}

Reading<std::int64_t> GlowforgeSink::get(Attribute attribute) {
  const auto [error, text] = attributes_.read(attribute);
  Reading<std::int64_t> number{error};
  if (number) {
    number.error = std::from_chars(text.data(), text.data() + text.size(), number.value).ec;
  }
  return number;
}

Reading<State> GlowforgeSink::state() {
  const auto [error, text] = attributes_.read(Attribute::state);
  if (const auto state = state_named(std::string_view(text).substr(0, text.find('\n')))) {
    return {.value = *state};
  }
  return {error == ok ? Error::bad_message : error};
}

Reading<Counters> GlowforgeSink::counters() {
  static_assert(std::endian::native == std::endian::little && sizeof(Counters) == 20,
                "Counters must be laid out as the first 20 bytes of the driver's record");
  const auto [error, record] = attributes_.read(Attribute::position);
  if (record.size() < sizeof(Counters)) {
    return {error == ok ? Error::bad_message : error};
  }
  Counters counters;
  std::memcpy(static_cast<void*>(&counters), record.data(), sizeof counters);
  return {.value = counters};
}

}  // namespace gfpulse::sink
