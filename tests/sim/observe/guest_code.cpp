#include "tests/sim/observe/guest_code.hpp"

#include <elf.h>

#include <array>
#include <cstring>

#include "kernels/abi/abi.hpp"
#include "models/niu/registers.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim::test {
namespace {

constexpr const char* guest_scenario = R"(
max_cycles = 20000
chip.preset = "p150"
buffers.data = { page_size = 64, pages = 20, fill = "random" }
cbs = [{ buffer_index = 0, page_size = 64, total_size = 256 }, { buffer_index = 1, page_size = 32, total_size = 96 }]
semaphores = [{ id = 0 }]
kernels = [
    { source = "guest.cpp", config = "reader", cores = [[0, 0], [1, 0]], runtime_args = ["=data.address"] },
    { source = "guest.cpp", config = "writer", cores = [[0, 0], [1, 0]] },
]
)";

const Program& guest_program() {
    static const Program program = [] {
        const TempFolder folder;
        folder.write("guest.cpp", "");
        return place(load_scenario(folder.write("guest.toml", guest_scenario)));
    }();
    return program;
}

/// Random words are nearly all illegal, so most bytes choose among things that mean something.
class GuestWriter {
public:
    explicit GuestWriter(std::span<const std::uint8_t> bytes) : bytes_(bytes) {
        mark(abi::Marker::kernel_entry, {});
        while (!bytes_.empty() && code.size() < 2000) write_one();
        mark(abi::Marker::kernel_return, {});
        mark(abi::Marker::halt, {});
    }

    std::vector<std::uint32_t> code;

private:
    std::uint32_t take(std::uint32_t choices = 256) {
        if (bytes_.empty()) return 0;
        const std::uint32_t byte = bytes_.front();
        bytes_ = bytes_.subspan(1);
        return byte % choices;
    }

    std::uint32_t any_word() {
        std::uint32_t word = 0;
        for (int byte = 0; byte < 4; ++byte) word = word << 8 | take();
        return word;
    }

    std::uint32_t usually(std::uint32_t value) { return take() == 255 ? any_word() : value; }
    std::uint32_t any_register() { return 8 + take(4); }

    std::uint32_t any_address() {
        const std::uint32_t cb = guest_program().cbs[0].address;
        if (take(64) == 0) return abi::cb_pages_acked(take(2));
        const std::array bases{cb, cb, cb + 256, abi::semaphore_base, abi::runtime_args_base(1)};
        const std::uint32_t base = bases[take(bases.size())];
        return usually(base + take(8) * 16);
    }

    void set(std::uint32_t rd, std::uint32_t value) {
        code.push_back(((value + 0x800) & 0xFFFFF000) | rd << 7 | 0x37);
        code.push_back(value << 20 | rd << 15 | rd << 7 | 0x13);
    }

    void store(std::uint32_t address, std::uint32_t value) {
        set(5, address);
        set(6, usually(value));
        code.push_back(0x0062A023);  // sw t1, 0(t0)
    }

    void mark(abi::Marker marker, const std::vector<std::uint32_t>& operands) {
        const auto count = static_cast<std::uint32_t>(operands.size());
        for (std::uint32_t i = 0; i < count; ++i) set(20 + i, usually(operands[i]));
        code.push_back(static_cast<std::uint32_t>(marker) << 20 | count << 12 | abi::marker_opcode);
        for (std::uint32_t i = 0; i < count; ++i) code.push_back((20 + i) << 20 | 0x33);
    }

    void write_command() {
        const NiuRegisterMap& map = guest_program().chip.niu.registers;
        const std::uint32_t noc = take(2);
        const std::uint32_t buffer =
            niu::base_address + noc * niu::noc_stride + take(4) * map.command_buffer_stride;
        constexpr std::array<std::uint32_t, 4> kinds{0, niu::write, niu::atomic,
                                                     niu::write | niu::inline_data};
        const std::uint32_t kind = kinds[take(4)];
        const bool to_many = kind != 0 && take(4) == 0;
        const bool to_dram = !to_many && (kind == 0 || kind == niu::write) && take(3) == 0;
        const std::uint32_t tile = to_dram ? 12 << 6 | 17 : 2 << 6 | (1 + take(3));
        for (const std::uint32_t end : {niu::target_address, niu::return_address}) {
            store(buffer + end, any_address());
            const bool is_far = (end == niu::return_address) == (kind == niu::write);
            const std::uint32_t far = to_many ? (2 << 6 | 4) << 12 | tile : tile;
            store(buffer + end + niu::hi, is_far ? far : 0);
        }
        const std::uint32_t flags = take() & (niu::wants_ack | niu::linked | niu::static_vc);
        store(buffer + niu::control,
              kind | flags | (to_many ? std::uint32_t{niu::multicast} : 0) | take(6) << niu::vc_shift);
        store(buffer + niu::packet_tag, take(2) << niu::transaction_id_shift);
        store(buffer + niu::length, (kind == niu::atomic ? 1U << 12 : 0) | take());
        set(5, buffer + map.command_control);
        code.insert(code.end(), {0x0002A303, 0xFE031EE3});  // 1: lw t1, 0(t0); bnez t1, 1b
        store(buffer + map.command_control, 1);
    }

    void write_access() {
        const std::array others{abi::local_ram_base, niu::base_address + niu::first_counter, 0xFFB121F0};
        const bool stores = take(2) == 0;
        set(5, take(4) == 0 ? others[take(stores ? 1 : 3)] : any_address() + take(4));
        const std::uint32_t data = any_register();
        code.push_back(5 << 15 | take(3) << 12 | (stores ? data << 20 | 0x23 : data << 7 | 0x03));
    }

    void write_branch() {
        constexpr std::array<std::uint32_t, 4> offsets{0xFE000CE3, 0xFE0008E3, 0x00000463,
                                                       0x00000863};  // -8, -16, 8, 16
        std::uint32_t word = offsets[take(4)];
        word |= any_register() << 15;
        word |= any_register() << 20;
        code.push_back(word | (4 + take(4)) << 12);
    }

    void write_one() {
        const std::uint32_t choice = take();
        if (choice < 50) return write_command();
        if (choice < 110) return write_access();
        if (choice < 200) {
            const auto marker = static_cast<abi::Marker>(take(8) == 0 ? 1 + take(48) : 18 + take(8));
            const bool names_word = marker >= abi::Marker::semaphore_wait_begin;
            return mark(marker, {names_word ? any_address() : take(3), take(3),
                                 take(2) == 0 ? take(2) : any_address()});
        }
        if (choice < 220) return set(any_register(), any_word());
        if (choice < 245)
            return code.push_back((any_word() & 0x02318180) | (any_word() & 0x7000) | 0x00840433);
        if (choice < 255) return write_branch();
        code.push_back(any_word());
    }

    std::span<const std::uint8_t> bytes_;
};

std::shared_ptr<const Binary> guest_binary(const std::vector<std::uint32_t>& code, Processor processor) {
    struct {
        Elf32_Ehdr file;
        Elf32_Phdr text;
    } headers{};
    const std::uint32_t base = abi::code_base(static_cast<std::uint32_t>(processor));
    const auto size = static_cast<std::uint32_t>(4 * code.size());
    headers.file = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                    ET_EXEC,
                    EM_RISCV,
                    EV_CURRENT,
                    base,
                    sizeof(Elf32_Ehdr),
                    0,
                    0,
                    sizeof(Elf32_Ehdr),
                    sizeof(Elf32_Phdr),
                    1,
                    0,
                    0,
                    0};
    headers.text = {PT_LOAD, sizeof headers, base, base, size, size, PF_X, 4};
    std::string elf(sizeof headers + size, '\0');
    std::memcpy(elf.data(), &headers, sizeof headers);
    std::memcpy(&elf[sizeof headers], code.data(), size);
    return std::make_shared<Binary>(elf);
}

}  // namespace

Launch run_guest_code(std::span<const std::uint8_t> bytes, bool check) {
    const std::size_t half = bytes.size() / 2;
    SimulateOptions options;
    options.check = check;
    options.timelines = true;
    return simulate(guest_program(),
                    {guest_binary(GuestWriter(bytes.first(half)).code, Processor::ncrisc),
                     guest_binary(GuestWriter(bytes.subspan(half)).code, Processor::brisc)},
                    options);
}

}  // namespace stripesim::test
