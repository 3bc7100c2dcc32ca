#pragma once

#include <memory>
#include <string>

#include "sink/pulse/byte.hpp"

struct gzFile_s;

namespace gfpulse::cli {

// The file of --dump: gzip if its name ends in .gz, standard output for "-", and nothing for an empty path.
// Throws std::runtime_error if a byte cannot be written.
class DumpWriter {
 public:
  explicit DumpWriter(const std::string& path);

  void write(pulse::Bytes bytes);
  void close();  // Until it has returned, the last bytes may be unwritten.

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
};

}  // namespace gfpulse::cli
