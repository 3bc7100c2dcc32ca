#include "private_root.hpp"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>

#include <filesystem>
#include <mutex>
#include <string>

#include "controller/host/posix/files.hpp"

namespace gfpulse::sink {
namespace {

namespace fs = std::filesystem;

void leave_shared_namespaces() {
  const std::string user = std::to_string(::geteuid());
  const std::string group = std::to_string(::getegid());
  posix::checked(::unshare(CLONE_NEWNS | CLONE_NEWNET | (user == "0" ? 0 : CLONE_NEWUSER)), "unshare");
  if (user != "0") {
    for (const auto& [file, text] : {std::pair<std::string, std::string>("/proc/self/setgroups", "deny"),
                                     {"/proc/self/uid_map", "0 " + user + " 1"},
                                     {"/proc/self/gid_map", "0 " + group + " 1"}}) {
      posix::write_all(posix::open_file(file, O_WRONLY).get(), text, file);
    }
  }
  posix::checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "making mounts private");
}

void cover(const std::string& folder) {
  posix::checked(::mount("tmpfs", folder.c_str(), "tmpfs", 0, nullptr), folder);
}

void bind_file(const fs::path& from, const fs::path& to) {
  posix::replace_file(to, "");
  posix::checked(::mount(from.c_str(), to.c_str(), nullptr, MS_BIND, nullptr), from);
}

void cover_devices() {
  const auto kept = {"null", "fuse", "urandom"};
  for (const char* name : kept) {
    bind_file(fs::path("/dev") / name, fs::path("/run") / name);
  }
  cover("/dev");
  for (const char* name : kept) {
    fs::create_symlink(fs::path("/run") / name, fs::path("/dev") / name);
  }
}

void raise_loopback() {
  const posix::Descriptor socket(posix::checked(::socket(AF_INET, SOCK_DGRAM, 0), "socket"));
  ifreq request{};
  std::string_view("lo").copy(request.ifr_name, IFNAMSIZ);
  request.ifr_flags = IFF_UP;
  posix::checked(::ioctl(socket.get(), SIOCSIFFLAGS, &request), "raising the loopback");
}

}  // namespace

void enter_private_root() {
  static std::once_flag once;
  std::call_once(once, [] {
    leave_shared_namespaces();
    raise_loopback();
    cover("/run");
    cover("/sys");
    cover_devices();
    for (const char* folder : {mount_point, "/dev/input", "/sys/class"}) {
      fs::create_directory(folder);
    }
    const fs::path model = mount_point;
    fs::create_symlink(model / "pulses", "/dev/glowforge");
    fs::create_symlink(model / "switches", "/dev/input/event0");
    fs::create_symlink(model, "/sys/glowforge");
    fs::create_symlink(model, "/sys/class/leds");
  });
}

}  // namespace gfpulse::sink
