#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace stripesim {

/// Passes on what a system call returned, unless that is an error. `doing` follows the word "cannot".
inline int checked_call(int result, const std::string& doing) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot " + doing);
    return result;
}

/// A file descriptor that is closed with this object.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    int number() const { return number_; }

private:
    int number_;
};

}  // namespace stripesim
