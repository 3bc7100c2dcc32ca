#include "bench/cli/dump_writer.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

namespace gfpulse::cli {

DumpWriter::DumpWriter(const std::string& path)
    : name_(path == "-" ? "to standard output" : path), file_(nullptr, gzclose) {
  if (path.empty()) {
    return;
  }
  const char* const mode = path.ends_with(".gz") ? "web1" : "webT";  // T is for no compression.
  file_.reset(path == "-" ? gzdopen(dup(STDOUT_FILENO), mode) : gzopen(path.c_str(), mode));
  if (!file_) {
    fail();
  }
}

void DumpWriter::write(pulse::Bytes bytes) {
  if (file_ && gzfwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    fail();
  }
}

void DumpWriter::close() {
  if (file_ && gzclose(file_.release()) != Z_OK) {
    fail();
  }
}

void DumpWriter::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write the dump " + name_);
}

}  // namespace gfpulse::cli
