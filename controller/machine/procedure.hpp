#pragma once

#include <coroutine>
#include <utility>

#include "controller/gcode/error.hpp"
#include "sink/pulse/time.hpp"

// A command that takes time, written as a coroutine. It is polled, holds no thread and reads no clock, and
// destroying it abandons the command.
//
// Give the result of a `co_await` a name before testing it: GCC 12.2 miscompiles one inside a condition.
namespace gfpulse::machine {

class Awaited {
 public:
  virtual bool can_go_on(Instant now) const = 0;
  virtual bool go_on() = 0;  // True once there is nothing left to wait for.
  virtual Instant deadline() const = 0;

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): called through an instance
  bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> waiter) {
    waiter.promise().awaited = this;
  }

 protected:
  ~Awaited() = default;
};

// Waits for a condition, and yields false if the deadline came first.
template <class Condition>
class Until final : public Awaited {
 public:
  explicit Until(Condition condition, Instant deadline = never)
      : condition_(condition), deadline_(deadline) {}

  bool can_go_on(Instant now) const override { return condition_() || now >= deadline_; }
  bool go_on() override { return true; }
  Instant deadline() const override { return deadline_; }
  bool await_resume() const { return condition_(); }

 private:
  Condition condition_;
  Instant deadline_;
};

inline auto until_instant(Instant instant) {
  return Until([] { return false; }, instant);
}

// Ends with the protocol's answer. It does nothing before the first `go_on`, and can be awaited by another.
class [[nodiscard]] Procedure final : public Awaited {
 public:
  // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static): protocol
  struct promise_type {
    Awaited* awaited = nullptr;
    gcode::Error result = gcode::Error::none;

    Procedure get_return_object() { return Procedure(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(gcode::Error error) { result = error; }
    void unhandled_exception() { throw; }
  };
  // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

  Procedure() = default;
  Procedure(Procedure&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Procedure& operator=(Procedure&& other) noexcept {
    Procedure taken(std::move(other));
    std::swap(handle_, taken.handle_);
    return *this;
  }
  ~Procedure() {
    if (handle_) {
      handle_.destroy();
    }
  }

  explicit operator bool() const { return static_cast<bool>(handle_); }

  bool can_go_on(Instant now) const override {
    const Awaited* awaited = handle_.promise().awaited;
    return awaited == nullptr || awaited->can_go_on(now);
  }

  // Runs to the next wait, so that the caller can look at what was done in between.
  bool go_on() override {
    Awaited*& awaited = handle_.promise().awaited;
    if (awaited == nullptr || awaited->go_on()) {
      awaited = nullptr;
      handle_.resume();
    }
    return handle_.done();
  }

  Instant deadline() const override {
    return handle_ && handle_.promise().awaited ? handle_.promise().awaited->deadline() : never;
  }

  gcode::Error await_resume() const { return handle_.promise().result; }

  // The answer of a procedure that has ended, which leaves this one empty.
  gcode::Error take_result() { return std::exchange(*this, {}).await_resume(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Procedure(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace gfpulse::machine
