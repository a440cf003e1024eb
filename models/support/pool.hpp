#pragma once

#include <deque>
#include <vector>

namespace stripesim {

/// Recycles objects, so that steady traffic allocates nothing. An object comes back as it was released.
template <class T>
class Pool {
public:
    T& acquire() {
        if (free_.empty()) return objects_.emplace_back();
        T& object = *free_.back();
        free_.pop_back();
        return object;
    }

    void release(T& object) { free_.push_back(&object); }

    bool all_free() const { return free_.size() == objects_.size(); }

private:
    std::deque<T> objects_;
    std::vector<T*> free_;
};

}  // namespace stripesim
