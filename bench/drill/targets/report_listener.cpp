#include "bench/drill/targets/report_listener.hpp"

#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <memory>
#include <string>

namespace gfpulse::drill {
namespace {

constexpr std::size_t longest_request = 4096;
constexpr std::chrono::seconds silence_before_closing{2};  // Where a report is to get no answer.

struct Exchange {
  asio::ip::tcp::socket socket;
  asio::steady_timer timer;
  std::string request;
};

std::string_view between(std::string_view text, std::string_view opening, char closing) {
  const std::size_t start = text.find(opening);
  const std::string_view rest = start == std::string_view::npos ? "" : text.substr(start + opening.size());
  return rest.substr(0, rest.find(closing));
}

void answer_report(const std::shared_ptr<Exchange>& exchange, const ReportListener::Hear& hear) {
  std::string report(between(exchange->request, "POST /cool/state?", ' '));
  if (const std::string_view secret = between(exchange->request, "X-ForgeFIRM-Report: ", '\r');
      !secret.empty()) {
    report.append(", secret ").append(secret);
  }
  const std::optional<Duration> delay = hear(report);
  exchange->timer.expires_after(delay.value_or(silence_before_closing));
  exchange->timer.async_wait([exchange, delay](asio::error_code error) {
    constexpr std::string_view answer = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    if (delay && !error) {
      exchange->socket.write_some(asio::buffer(answer), error);
    }
  });
}

}  // namespace

ReportListener::ReportListener(asio::io_context& io, Hear hear)
    : acceptor_(io, {asio::ip::address_v4::loopback(), 0}), hear_(std::move(hear)) {
  accept();
}

void ReportListener::accept() {
  acceptor_.async_accept([this](const asio::error_code& refused, asio::ip::tcp::socket socket) {
    if (refused == asio::error::operation_aborted) {
      return;
    }
    const auto exchange =
        std::make_shared<Exchange>(Exchange{std::move(socket), asio::steady_timer(acceptor_.get_executor())});
    asio::async_read_until(exchange->socket, asio::dynamic_buffer(exchange->request, longest_request),
                           "\r\n\r\n", [this, exchange](const asio::error_code& error, std::size_t /*size*/) {
                             if (!error) {
                               answer_report(exchange, hear_);
                             }
                           });
    accept();
  });
}

}  // namespace gfpulse::drill
