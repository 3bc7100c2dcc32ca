#pragma once

#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <deque>
#include <string>

#include "controller/host/loop.hpp"
#include "controller/host/setup.hpp"

namespace gfpulse::host {

// Posts the cooling reports to the supervisor, one at a time so that they arrive in order. It waits for
// nothing, so it shares the loop and is not queued behind the disk.
class CoolingLink {
 public:
  CoolingLink(Loop& loop, CoolingSetup setup);

  void post(const controller::PostCooling& report);

 private:
  void connect();
  void write_request();
  void read_status();
  void limit_to(Duration patience);
  void finish(bool answered);

  Loop& loop_;
  CoolingSetup setup_;
  asio::ip::tcp::socket socket_;
  asio::steady_timer limit_;
  std::deque<controller::PostCooling> reports_;  // The first is under way.
  std::string text_;
};

}  // namespace gfpulse::host
