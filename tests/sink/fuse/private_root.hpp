#pragma once

namespace gfpulse::sink {

inline constexpr const char* mount_point = "/run/model";

// Gives this process a /dev, a /sys, a /run and a loopback of its own, in which the board's paths lead to
// `mount_point`. The first call must come before any thread is started; later ones do nothing.
void enter_private_root();

}  // namespace gfpulse::sink
