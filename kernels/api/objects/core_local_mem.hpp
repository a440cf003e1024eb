#pragma once

#include <cstddef>

#include "circular_buffer.hpp"

/// A typed pointer into this core's L1. Its arithmetic counts elements.
template <class T, class AddressType = uintptr_t>
class CoreLocalMem {
public:
    using difference_type = ptrdiff_t;

    constexpr CoreLocalMem(AddressType address) : address_(address) {}
    /// A template, so that a literal 0 is an address.
    template <class U, class = std::enable_if_t<std::is_convertible_v<U*, T*>>>
    CoreLocalMem(U* pointer) : address_(reinterpret_cast<uintptr_t>(pointer)) {}

    constexpr AddressType get_address() const { return address_; }
    T* get_unsafe_ptr() const { return reinterpret_cast<T*>(address_); }
    stripesim::ScopedLock scoped_lock(size_t /*num_elements*/ = 0) const { return {}; }

    T& operator[](uint32_t index) const { return get_unsafe_ptr()[index]; }
    T& operator*() const { return *get_unsafe_ptr(); }
    T* operator->() const { return get_unsafe_ptr(); }
    explicit operator bool() const { return address_ != 0; }

    CoreLocalMem& operator+=(difference_type elements) {
        address_ += elements * static_cast<difference_type>(sizeof(T));
        return *this;
    }
    CoreLocalMem& operator-=(difference_type elements) { return *this += -elements; }
    CoreLocalMem& operator++() { return *this += 1; }
    CoreLocalMem& operator--() { return *this -= 1; }
    CoreLocalMem operator++(int) { return ++*this - 1; }
    CoreLocalMem operator--(int) { return --*this + 1; }
    CoreLocalMem operator+(difference_type elements) const { return CoreLocalMem(*this) += elements; }
    CoreLocalMem operator-(difference_type elements) const { return CoreLocalMem(*this) -= elements; }
    difference_type operator-(const CoreLocalMem& other) const {
        return get_unsafe_ptr() - other.get_unsafe_ptr();
    }

    bool operator==(const CoreLocalMem& other) const { return address_ == other.address_; }
    bool operator!=(const CoreLocalMem& other) const { return address_ != other.address_; }
    bool operator<(const CoreLocalMem& other) const { return address_ < other.address_; }
    bool operator<=(const CoreLocalMem& other) const { return address_ <= other.address_; }
    bool operator>(const CoreLocalMem& other) const { return address_ > other.address_; }
    bool operator>=(const CoreLocalMem& other) const { return address_ >= other.address_; }

private:
    AddressType address_;
};

template <class T>
CoreLocalMem(T*) -> CoreLocalMem<T>;
