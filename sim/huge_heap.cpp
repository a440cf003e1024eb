#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#ifndef __SANITIZE_ADDRESS__
namespace {

/// A short run spends a third of its time in page faults: loading SystemC alone clears 3 MiB of heap. This
/// asks for the first megabytes of the heap as huge pages. It is only advice, so nothing is lost where it is
/// refused.
void ask_for_huge_heap(int /*argc*/, char** /*argv*/, char** /*environment*/) {
    constexpr std::size_t huge_page = 2 << 20;
    constexpr std::size_t heap_bytes = 12 * huge_page;
    mallopt(M_MMAP_THRESHOLD, heap_bytes + huge_page);
    mallopt(M_TRIM_THRESHOLD, 2 * heap_bytes);
    char* heap = static_cast<char*>(std::malloc(heap_bytes));
    const std::size_t below_first_page = huge_page - reinterpret_cast<std::uintptr_t>(heap) % huge_page;
    madvise(heap + below_first_page, heap_bytes - huge_page, MADV_HUGEPAGE);
    // What lies below the first huge page stays allocated, so that nothing lands there.
    [[maybe_unused]] static void* const volatile unused = std::realloc(heap, below_first_page);
}

/// Runs before the shared libraries' constructors do.
[[gnu::used, gnu::section(".preinit_array")]] auto* const before_libraries = ask_for_huge_heap;

}  // namespace
#endif
