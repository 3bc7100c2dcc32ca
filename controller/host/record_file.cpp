#include "controller/host/record_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "controller/host/posix/files.hpp"

namespace gfpulse::host {

RecordFile::RecordFile(const std::optional<Path>& path, Earlier earlier, const Logger& log) : log_(log) {
  if (path) {
    name_ = *path;
    file_ =
        posix::open_file(*path, O_WRONLY | O_CREAT | O_APPEND | (earlier == Earlier::dropped ? O_TRUNC : 0));
  }
}

void RecordFile::append(std::string_view bytes) {
  if (!file_ || error_ != 0) {
    return;
  }
  try {
    posix::write_all(file_.get(), bytes, name_);
  } catch (const std::system_error& error) {
    error_ = error.code().value();
    log_.write(LogLevel::error, *failure());
  }
}

std::optional<std::string> RecordFile::failure() const {
  if (error_ == 0) {
    return std::nullopt;
  }
  return fmt::format("{} is incomplete: {}", name_, std::generic_category().message(error_));
}

}  // namespace gfpulse::host
