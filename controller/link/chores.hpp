#pragma once

#include <map>

#include "controller/link/outbox.hpp"

namespace gfpulse::link {

// Asks the feeder for chores and remembers how each went.
class Chores {
 public:
  explicit Chores(Outbox& outbox) : outbox_(outbox) {}

  void request(feeder::Chore chore) {
    ++outstanding_;
    outbox_.command(chore);
  }

  void on_done(const feeder::Done& done) {
    --outstanding_;
    succeeded_[done.chore] = done.succeeded;
  }

  bool all_done() const { return outstanding_ == 0; }
  bool succeeded(feeder::Chore chore) const { return succeeded_.contains(chore) && succeeded_.at(chore); }
  bool failed(feeder::Chore chore) const { return succeeded_.contains(chore) && !succeeded_.at(chore); }

 private:
  Outbox& outbox_;
  int outstanding_ = 0;
  std::map<feeder::Chore, bool> succeeded_;
};

}  // namespace gfpulse::link
