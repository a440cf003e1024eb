#pragma once

#include <memory>
#include <utility>

namespace stripesim {

/// Makes an object anew where it stands, so that nothing of its past can remain, and references to it hold.
template <class Object, class... Arguments>
void rebuild(Object& object, Arguments&&... arguments) {
    std::destroy_at(&object);
    std::construct_at(&object, std::forward<Arguments>(arguments)...);
}

}  // namespace stripesim
