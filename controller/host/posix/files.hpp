#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "controller/host/posix/descriptor.hpp"

// Each function throws std::system_error, with a message that names the file.
namespace gfpulse::posix {

// With the flags of open(2). The descriptor is not inherited.
Descriptor open_file(const std::filesystem::path& path, int flags);

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

// Neither end is inherited.
Pipe open_pipe();

void write_all(int descriptor, std::string_view bytes, const std::string& name);

inline constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();

// A file or a pipe, to its end. One of more than `limit` bytes is refused with EFBIG.
std::string read_to_end(int descriptor, std::size_t limit, const std::string& name);
std::string read_file(const std::filesystem::path& path, std::size_t limit = any_size);
std::optional<std::string> read_file_if_present(const std::filesystem::path& path,
                                                std::size_t limit = any_size);

// What a change has to outlive: the writer being killed, or a power cut too.
enum class Survives { kill, power_cut };

// A reader sees the old text or the new, never a part. A link is followed. A device, a pipe, or a link to
// our own standard output or error is written to instead.
void replace_file(const std::filesystem::path& path, std::string_view text,
                  Survives survives = Survives::kill);

// A file that is not there counts as removed.
void remove_file(const std::filesystem::path& path, Survives survives = Survives::kill);

// A new private folder under the system's temporary one, removed with its contents unless it is kept.
class ScratchFolder {
 public:
  explicit ScratchFolder(std::string_view prefix = "gfpulse");
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  void keep() { kept_ = true; }

 private:
  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace gfpulse::posix
