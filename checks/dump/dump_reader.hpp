#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "checks/dump/factory_header.hpp"
#include "checks/setup.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::checks {

// The dump cannot be opened or read, or it is damaged. The message names the file.
struct DumpError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Reads the pulse bytes of a raw dump or a .puls file, either of them plain or gzip, in constant memory.
class DumpReader {
 public:
  explicit DumpReader(const std::string& path);  // "-" is standard input.
  ~DumpReader();

  const std::optional<FactoryHeader>& header() const;

  // `setup`, with the tick rate and the microsteps of a factory file.
  Setup adapt(Setup setup) const;

  // The next piece, valid until the next call. Empty at the end.
  pulse::Bytes next();

  // From 0 to 1. Nothing for a pipe.
  std::optional<double> fraction_read() const;

 private:
  struct Source;
  std::unique_ptr<Source> source_;
};

}  // namespace gfpulse::checks
