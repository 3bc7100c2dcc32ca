#include "sink/board/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace gfpulse::sink {

Descriptor::Descriptor(const std::string& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC)) {}

Descriptor::~Descriptor() {
  if (is_open()) {
    ::close(number_);
  }
}

Error error_of(std::int64_t result) { return result < 0 ? static_cast<Error>(errno) : ok; }

}  // namespace gfpulse::sink
