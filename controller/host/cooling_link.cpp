#include "controller/host/cooling_link.hpp"

#include <fmt/core.h>

#include <asio/post.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>

#include "controller/host/clock.hpp"

namespace gfpulse::host {
namespace {

constexpr Duration step_limit = std::chrono::milliseconds(250);
// Waiting holds nothing up, so a busy service has until the next report is due.
constexpr Duration answer_limit = std::chrono::milliseconds(900);
constexpr std::size_t most_reports_waiting = 8;
constexpr std::size_t longest_answer = 2048;

std::string cooling_request(std::string_view query, const std::optional<std::string>& secret) {
  return fmt::format(
      "POST /cool/state?{} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n{}Content-Length: 0\r\n\r\n",
      query, secret ? fmt::format("X-ForgeFIRM-Report: {}\r\n", *secret) : "");
}

bool is_status_200(std::string_view answer) {
  constexpr std::size_t code_starts = std::string_view("HTTP/1.1 ").size();
  const std::string_view status = answer.substr(0, answer.find_first_of(" \r\n", code_starts));
  return status == "HTTP/1.1 200" || status == "HTTP/1.0 200";
}

}  // namespace

CoolingLink::CoolingLink(Loop& loop, CoolingSetup setup)
    : loop_(loop), setup_(std::move(setup)), socket_(loop.io), limit_(loop.io) {}

void CoolingLink::post(const controller::PostCooling& report) {
  // Behind a slow service the newest report must still get through, and soon.
  const bool repeats = reports_.size() > 1 && reports_.back().query == report.query;
  if (repeats || reports_.size() == most_reports_waiting) {
    reports_.pop_back();
  }
  reports_.push_back(report);
  if (reports_.size() == 1) {
    connect();
  }
}

void CoolingLink::connect() {
  if (!setup_.port) {
    asio::post(loop_.io, [this] { finish(setup_.absence_answers); });
    return;
  }
  limit_to(step_limit);
  socket_.async_connect({asio::ip::address_v4::loopback(), *setup_.port}, [this](std::error_code error) {
    if (error) {
      finish(setup_.absence_answers && error == asio::error::connection_refused);
    } else {
      write_request();
    }
  });
}

void CoolingLink::write_request() {
  limit_to(step_limit);
  text_ = cooling_request(reports_.front().query, setup_.secret);
  asio::async_write(socket_, asio::buffer(text_), [this](std::error_code error, std::size_t /*size*/) {
    if (error) {
      finish(false);
    } else {
      read_status();
    }
  });
}

void CoolingLink::read_status() {
  limit_to(answer_limit);
  text_.clear();
  asio::async_read_until(
      socket_, asio::dynamic_buffer(text_, longest_answer), '\n',
      [this](std::error_code error, std::size_t /*size*/) { finish(!error && is_status_200(text_)); });
}

void CoolingLink::limit_to(Duration patience) {
  limit_.expires_after(patience);
  limit_.async_wait([this](std::error_code /*moved*/) {
    if (limit_.expiry() <= Clock::now()) {
      std::error_code ignored;
      socket_.close(ignored);
    }
  });
}

void CoolingLink::finish(bool answered) {
  std::error_code ignored;
  socket_.close(ignored);
  limit_.expires_at(never);
  const controller::CoolingAnswered answer{reports_.front().serial};
  reports_.pop_front();
  if (!reports_.empty()) {
    connect();
  }
  if (answered) {
    loop_.deliver(answer);
  }
}

}  // namespace gfpulse::host
