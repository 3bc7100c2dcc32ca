#include "sink/board/attribute_tree.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

namespace gfpulse::sink {

AttributeTree::AttributeTree(std::string root, std::string led_root)
    : root_(std::move(root)), led_root_(std::move(led_root)) {}

std::string AttributeTree::file_of(Attribute attribute) const {
  return (is_led(attribute) ? led_root_ : root_) + '/' + std::string(path_of(attribute));
}

void AttributeTree::keep_open(Attribute attribute, int flags) {
  kept_[static_cast<std::size_t>(attribute)] = Descriptor(file_of(attribute), flags);
}

template <class Call>
Error AttributeTree::with_file(Attribute attribute, int flags, Call call) const {
  if (const Descriptor& kept = kept_[static_cast<std::size_t>(attribute)]; kept) {
    return error_of(TEMP_FAILURE_RETRY(call(kept.get())));
  }
  const Descriptor file(file_of(attribute), flags);
  return error_of(file ? TEMP_FAILURE_RETRY(call(file.get())) : -1);
}

Error AttributeTree::write(Attribute attribute, std::int64_t value) const {
  const std::string text = std::to_string(value);
  return with_file(attribute, O_WRONLY | O_TRUNC,
                   [&](int file) { return ::pwrite(file, text.data(), text.size(), 0); });
}

// Each read at offset 0 makes sysfs ask the driver anew.
Reading<std::string> AttributeTree::read(Attribute attribute) const {
  std::array<char, 64> text{};
  ssize_t size = 0;
  const Error error = with_file(attribute, O_RDONLY,
                                [&](int file) { return size = ::pread(file, text.data(), text.size(), 0); });
  return {error, std::string(text.data(), error == ok ? static_cast<std::size_t>(size) : 0)};
}

}  // namespace gfpulse::sink
