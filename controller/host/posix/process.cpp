#include "controller/host/posix/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <string_view>
#include <utility>

#include "controller/host/posix/files.hpp"

namespace gfpulse::posix {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

// Runs between fork and exec, where nothing may allocate. An ignored or blocked signal would outlive exec.
bool prepare_child(const Launch& launch, pid_t parent) {
  for (int signal = 1; signal < NSIG; ++signal) {
    ::signal(signal, SIG_DFL);
  }
  sigset_t none{};
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);

  ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  for (const int descriptor : launch.inherited) {
    ::fcntl(descriptor, F_SETFD, 0);
  }
  return ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == parent &&
         ::dup2(launch.input, STDIN_FILENO) >= 0 && ::dup2(launch.output, STDOUT_FILENO) >= 0 &&
         ::dup2(launch.errors, STDERR_FILENO) >= 0 &&
         (launch.folder.empty() || ::chdir(launch.folder.c_str()) == 0);
}

// The child's errno goes to `failure`.
pid_t fork_and_exec(const Launch& launch, Descriptor failure) {
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> variables;
  variables.reserve(launch.environment.size());
  for (const auto& [name, value] : launch.environment) {
    variables.emplace_back(name).append("=").append(value);
  }
  const std::string& named = launch.arguments.at(0);
  const std::string program =
      named.find('/') == std::string::npos ? named : std::filesystem::absolute(named).string();
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(variables);

  const pid_t parent = ::getpid();
  const pid_t child = checked(::fork(), named);
  if (child == 0) {
    if (prepare_child(launch, parent)) {
      ::execvpe(program.c_str(), argv.data(), envp.data());
    }
    const int error = errno;
    ::_exit(::write(failure.get(), &error, sizeof error) < 0 ? 126 : 127);
  }
  return child;
}

}  // namespace

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const auto equals = text.find('='); equals != std::string_view::npos) {
      environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return environment;
}

Process::Process(const Launch& launch) {
  // If we were started with it ignored, the kernel would reap the child and drop its status.
  std::signal(SIGCHLD, SIG_DFL);
  Pipe failure = open_pipe();
  id_ = fork_and_exec(launch, std::move(failure.writer));

  int error = 0;
  if (TEMP_FAILURE_RETRY(::read(failure.reader.get(), &error, sizeof error)) == 0) {
    watch_ = Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, id_, 0)));
    error = errno;
  }
  if (!watch_) {
    kill_and_reap();
    throw std::system_error(error, std::generic_category(), launch.arguments[0]);
  }
}

Process::~Process() { kill_and_reap(); }

void Process::kill_and_reap() const {
  signal_group(SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(id_, nullptr, 0));
}

void Process::signal_group(int signal) const { ::kill(-id_, signal); }

std::optional<Ending> Process::ending(std::chrono::milliseconds patience) const {
  pollfd ended{.fd = watch_.get(), .events = POLLIN};
  TEMP_FAILURE_RETRY(::poll(&ended, 1, static_cast<int>(patience.count())));

  siginfo_t child{};
  checked(::waitid(P_PID, static_cast<id_t>(id_), &child, WEXITED | WNOHANG | WNOWAIT), "wait");
  if (child.si_pid == 0) {
    return std::nullopt;
  }
  return child.si_code == CLD_EXITED ? Ending{.status = child.si_status} : Ending{.signal = child.si_status};
}

}  // namespace gfpulse::posix
