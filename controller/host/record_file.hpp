#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "controller/host/logger.hpp"
#include "controller/host/posix/descriptor.hpp"

namespace gfpulse::host {

// The dump, or a log of the sink's calls: unbuffered, and appended to from any thread. The first failure is
// logged and ends the record, so that it has no hole. The job goes on.
class RecordFile {
 public:
  enum class Earlier { dropped, kept };

  // Without a path nothing is recorded. Throws std::system_error if the file cannot be opened.
  RecordFile(const std::optional<Path>& path, Earlier earlier, const Logger& log);

  void append(std::string_view bytes);
  void append_line(std::string_view line) { append(std::string(line) + '\n'); }

  // Why the record is incomplete, if it is.
  std::optional<std::string> failure() const;

 private:
  std::string name_;
  posix::Descriptor file_;
  const Logger& log_;
  std::atomic<int> error_{0};
};

}  // namespace gfpulse::host
