#include "checks/dump/dump_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

namespace gfpulse::checks {
namespace {

// A piece stays in the second-level cache between the read and the scan.
constexpr std::size_t piece_bytes = std::size_t{256} << 10;
static_assert(piece_bytes >= FactoryHeader::most_bytes);

// The likely slip is to name a job in place of its dump.
bool reads_as_text(pulse::Bytes start) {
  const auto is_text = [](pulse::Byte byte) {
    return byte >= ' ' || byte == '\n' || byte == '\r' || byte == '\t';
  };
  const auto has = [&](char character) { return std::ranges::count(start, character) > 0; };
  return std::ranges::all_of(start, is_text) && has('G') && (has('\n') || has('\r'));
}

}  // namespace

struct DumpReader::Source {
  std::string name;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
  std::int64_t file_bytes = 0;
  std::optional<FactoryHeader> header;
  pulse::Bytes unread;
  alignas(64) std::array<pulse::Byte, piece_bytes> piece;

  explicit Source(const std::string& path) : name(path == "-" ? "standard input" : path) {
    const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status {};
    if (descriptor < 0 || fstat(descriptor, &status) < 0) {
      fail(std::strerror(errno));
    }
    file_bytes = status.st_size;
    file.reset(gzdopen(descriptor, "rb"));  // It passes on what is not gzip as it is.
    gzbuffer(file.get(), piece_bytes / 4);
  }

  [[noreturn]] void fail(std::string_view reason) const {
    throw DumpError(fmt::format("cannot read the dump {}: {}", name, reason));
  }

  pulse::Bytes read() {
    const int count = gzread(file.get(), piece.data(), piece_bytes);
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) {
      fail(std::strerror(errno));
    }
    if (status != Z_OK) {
      fail(status == Z_BUF_ERROR ? "its gzip data is cut short" : "its gzip data is damaged");
    }
    return {piece.data(), static_cast<std::size_t>(count)};
  }
};

DumpReader::DumpReader(const std::string& path) : source_(std::make_unique<Source>(path)) {
  pulse::Bytes start = source_->read();
  if (is_factory_file(start)) {
    try {
      source_->header = parse_factory_header(start);
    } catch (const std::invalid_argument& error) {
      source_->fail(error.what());
    }
    start = start.subspan(static_cast<std::size_t>(source_->header->bytes));
  } else if (reads_as_text(start)) {
    source_->fail("it is text, not a pulse stream; for G-code use gfpulse run");
  }
  source_->unread = start;
}

DumpReader::~DumpReader() = default;

const std::optional<FactoryHeader>& DumpReader::header() const { return source_->header; }

Setup DumpReader::adapt(Setup setup) const {
  if (header()) {
    setup.factory = true;
    setup.mechanics.tick_rate = header()->tick_rate;
    setup.mechanics.microsteps = header()->microsteps;
  }
  return setup;
}

pulse::Bytes DumpReader::next() {
  return source_->unread.empty() ? source_->read() : std::exchange(source_->unread, {});
}

std::optional<double> DumpReader::fraction_read() const {
  if (source_->file_bytes == 0) {
    return std::nullopt;
  }
  return static_cast<double>(gzoffset(source_->file.get())) / static_cast<double>(source_->file_bytes);
}

}  // namespace gfpulse::checks
