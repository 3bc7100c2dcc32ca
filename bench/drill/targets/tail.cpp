#include "bench/drill/targets/tail.hpp"

#include <fcntl.h>

#include <array>

namespace gfpulse::drill {

bool Tail::open() {
  if (!file_ && !path_.empty()) {
    file_ = posix::Descriptor(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  }
  return static_cast<bool>(file_);
}

std::string Tail::read() {
  constexpr std::size_t most_at_once = std::size_t{4} << 20;
  std::string text;
  std::array<char, 1 << 14> buffer;
  while (open() && text.size() < most_at_once) {
    const ssize_t size = ::read(file_.get(), buffer.data(), buffer.size());
    if (size <= 0) {
      break;
    }
    text.append(buffer.data(), static_cast<std::size_t>(size));
  }
  return text;
}

void Tail::skip_to_end() {
  posix::checked(open() ? 0 : -1, path_.string());
  ::lseek(file_.get(), 0, SEEK_END);
}

}  // namespace gfpulse::drill
