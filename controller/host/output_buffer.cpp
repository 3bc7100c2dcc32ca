#include "controller/host/output_buffer.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "controller/host/clock.hpp"

namespace gfpulse::host {

OutputBuffer::Flushed OutputBuffer::flush() {
  Flushed flushed = Flushed::nothing;
  while (!waiting_.empty()) {
    const auto count = ::write(descriptor_, waiting_.data(), waiting_.size());
    if (count < 0 && errno == EAGAIN) {
      return flushed;
    }
    if (count < 0) {
      waiting_.clear();
      return Flushed::broken;
    }
    waiting_.erase(0, static_cast<std::size_t>(count));
    flushed = Flushed::some;
  }
  return Flushed::all;
}

void OutputBuffer::flush_within(Duration patience) {
  const Instant deadline = Clock::now() + patience;
  for (flush(); !waiting_.empty() && Clock::now() < deadline; flush()) {
    pollfd output{.fd = descriptor_, .events = POLLOUT};
    ::poll(&output, 1, 10);
  }
}

}  // namespace gfpulse::host
