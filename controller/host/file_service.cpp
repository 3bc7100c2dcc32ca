#include "controller/host/file_service.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <asio/post.hpp>

#include "controller/host/posix/files.hpp"

namespace gfpulse::host {
namespace {

using controller::File;

constexpr std::size_t largest_polled_file = 4096;

posix::Survives what_it_survives(File file) {
  const bool on_flash = file == File::store || file == File::store_beside || file == File::tray_marker;
  return on_flash ? posix::Survives::power_cut : posix::Survives::kill;
}

}  // namespace

FileService::FileService(Loop& loop, const Setup& setup, const Logger& log)
    : loop_(loop),
      log_(log),
      paths_(setup.files),
      switches_(setup.switch_device ? sink::SwitchDevice::open(*setup.switch_device) : std::nullopt) {
  std::error_code error;
  if (setup.state_folder && !create_directories(*setup.state_folder, error) && error) {
    log.write(LogLevel::error,
              fmt::format("cannot create {}: {}", setup.state_folder->string(), error.message()));
  }
}

controller::BootFiles FileService::read_boot_files() const {
  controller::BootFiles files;
  for (const File file : controller::boot_files) {
    if (auto text = read_slowly(file)) {
      files.emplace(file, std::move(*text));
    }
  }
  return files;
}

std::optional<controller::FileRead> FileService::read(const controller::ReadFile& request) {
  if (request.file == File::verdict || request.file == File::switches || !paths_.contains(request.file)) {
    return controller::FileRead{request.file, request.serial, read_at_once(request.file)};
  }
  asio::post(slow_work_, [this, request] {
    answer(controller::FileRead{request.file, request.serial, read_slowly(request.file)});
  });
  return std::nullopt;
}

void FileService::write(controller::WriteFile request) {
  asio::post(slow_work_, [this, request = std::move(request)] {
    answer(controller::FileWritten{request.file, write_slowly(request)});
  });
}

void FileService::answer(controller::Event event) {
  asio::post(loop_.io, [this, event = std::move(event)] { loop_.deliver(event); });
}

// One read that cannot wait, even on a pipe. Anything odd is a failed read, which never permits fire.
std::optional<std::string> FileService::read_at_once(File file) const {
  if (file == File::switches && switches_) {
    const auto bits = switches_->read();
    return bits ? std::optional(std::to_string(*bits)) : std::nullopt;
  }
  if (!paths_.contains(file)) {
    return std::nullopt;
  }
  const posix::Descriptor opened(paths_.at(file).native(), O_RDONLY | O_NONBLOCK);
  std::array<char, largest_polled_file + 1> text;
  const ssize_t size = opened ? ::read(opened.get(), text.data(), text.size()) : -1;
  if (size < 0 || size == std::ssize(text)) {
    return std::nullopt;
  }
  return std::string(text.data(), static_cast<std::size_t>(size));
}

std::optional<std::string> FileService::read_slowly(File file) const {
  try {
    return paths_.contains(file) ? posix::read_file_if_present(paths_.at(file), largest_file) : std::nullopt;
  } catch (const std::system_error& error) {
    log_.write(LogLevel::error, fmt::format("cannot read {}", error.what()));
    // It reads as nonsense and not as missing, so that a marker still counts and a store is not overwritten.
    return "?";
  }
}

bool FileService::write_slowly(const controller::WriteFile& request) {
  const auto path = paths_.find(request.file);
  if (path == paths_.end()) {
    return true;
  }
  try {
    if (request.text) {
      posix::replace_file(path->second, *request.text, what_it_survives(request.file));
    } else {
      posix::remove_file(path->second, what_it_survives(request.file));
    }
    failing_.erase(request.file);
    return true;
  } catch (const std::system_error& error) {
    if (failing_.insert(request.file).second) {
      log_.write(LogLevel::error, fmt::format("cannot write {}", error.what()));
    }
    return false;
  }
}

}  // namespace gfpulse::host
