#include "controller/host/posix/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace gfpulse::posix {
namespace {

// A rename or an unlink is on the disk only once its folder is.
void sync_folder_of(const std::filesystem::path& path) {
  const Descriptor folder = open_file(std::filesystem::absolute(path).parent_path(), O_RDONLY | O_DIRECTORY);
  checked(::fsync(folder.get()), path);
}

void rename_over(const std::filesystem::path& target, std::string_view text, Survives survives,
                 const std::string& name) {
  const std::string draft = target.string() + ".tmp";
  const Descriptor file(checked(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), name));
  try {
    write_all(file.get(), text, name);
    if (survives == Survives::power_cut) {
      checked(::fsync(file.get()), name);
    }
    checked(::rename(draft.c_str(), target.c_str()), name);
  } catch (const std::system_error&) {
    ::unlink(draft.c_str());
    throw;
  }
  if (survives == Survives::power_cut) {
    sync_folder_of(target);
  }
}

// /dev/stdout leads to the file that the shell has redirected us to, and a rename would lose all else in it.
std::optional<int> standard_output_at(const std::filesystem::path& link) {
  for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
    if (std::error_code closed; equivalent(link, "/proc/self/fd/" + std::to_string(output), closed)) {
      return output;
    }
  }
  return std::nullopt;
}

}  // namespace

Descriptor open_file(const std::filesystem::path& path, int flags) {
  return Descriptor(checked(::open(path.c_str(), flags | O_CLOEXEC, 0666), path));
}

Pipe open_pipe() {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const auto count = checked(TEMP_FAILURE_RETRY(::write(descriptor, bytes.data(), bytes.size())), name);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string read_to_end(int descriptor, std::size_t limit, const std::string& name) {
  struct stat status {};
  checked(::fstat(descriptor, &status), name);
  const auto refuse_beyond_limit = [&](std::uintmax_t size) {
    if (size > limit) {
      throw std::system_error(EFBIG, std::generic_category(), name);
    }
  };
  refuse_beyond_limit(static_cast<std::uintmax_t>(status.st_size));

  std::string text(static_cast<std::size_t>(status.st_size) + 1, '\0');
  std::size_t size = 0;
  while (const auto count =
             checked(TEMP_FAILURE_RETRY(::read(descriptor, &text[size], text.size() - size)), name)) {
    size += static_cast<std::size_t>(count);
    refuse_beyond_limit(size);
    if (size == text.size()) {
      text.resize(std::max<std::size_t>(size + size / 2, 4096));
    }
  }
  text.resize(size);
  return text;
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  return read_to_end(open_file(path, O_RDONLY).get(), limit, path);
}

std::optional<std::string> read_file_if_present(const std::filesystem::path& path, std::size_t limit) {
  const Descriptor file(path.native(), O_RDONLY);
  if (!file && errno == ENOENT) {
    return std::nullopt;
  }
  return read_to_end(checked(file.get(), path), limit, path);
}

void replace_file(const std::filesystem::path& path, std::string_view text, Survives survives) {
  std::error_code missing;
  if (is_other(path, missing)) {
    write_all(open_file(path, O_WRONLY).get(), text, path);
  } else if (!is_symlink(path, missing)) {
    rename_over(path, text, survives, path);
  } else if (const std::optional<int> output = standard_output_at(path)) {
    write_all(*output, text, path);
  } else {
    rename_over(weakly_canonical(path.parent_path() / read_symlink(path)), text, survives, path);
  }
}

void remove_file(const std::filesystem::path& path, Survives survives) {
  const int result = ::unlink(path.c_str());
  if (result < 0 && errno == ENOENT) {
    return;
  }
  checked(result, path);
  if (survives == Survives::power_cut) {
    sync_folder_of(path);
  }
}

ScratchFolder::ScratchFolder(std::string_view prefix) {
  std::string name = (std::filesystem::temp_directory_path() / prefix).string() + "-XXXXXX";
  checked(::mkdtemp(name.data()) == nullptr ? -1 : 0, name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  if (!kept_) {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
}

}  // namespace gfpulse::posix
