#pragma once

#include <algorithm>
#include <utility>

namespace gfpulse::checks::job {

// The worst shortfall or excess over any stretch that ends now: a running sum that never goes below zero.
class Ledger {
 public:
  // Returns the balance if it has outgrown `credit`, and then starts afresh. Otherwise 0.
  double add(double amount, double credit) {
    // What a large credit covered is no fault just because the next move has a smaller one.
    if (credit < credit_) {
      balance_ *= credit / credit_;
    }
    credit_ = credit;
    balance_ = std::max(balance_ + amount, 0.0);
    return balance_ > credit ? std::exchange(balance_, 0) : 0;
  }

  bool is_clear() const { return balance_ == 0; }
  void clear() { balance_ = 0; }

 private:
  double balance_ = 0;
  double credit_ = 0;
};

}  // namespace gfpulse::checks::job
