#pragma once

#include "../noc/reads.hpp"
#include "../noc/registers.hpp"
#include "../noc/semaphores.hpp"
#include "older_noc_calls.hpp"

/// The free functions for one NoC, with operands whose addresses `noc_traits_t` gives.
class Noc : public stripesim::OlderNocCalls<Noc> {
    template <class T>
    using SrcArgs = stripesim::SrcArgs<T>;
    template <class T>
    using DstArgs = stripesim::DstArgs<T>;
    static constexpr uint32_t any_size = stripesim::niu::any_size;

public:
    enum class AddressType { NOC, LOCAL_L1 };

    using OlderNocCalls::async_read, OlderNocCalls::async_write, OlderNocCalls::async_write_multicast;
    using OlderNocCalls::async_read_barrier, OlderNocCalls::async_write_barrier,
        OlderNocCalls::async_writes_flushed;
    using OlderNocCalls::set_async_read_state, OlderNocCalls::async_read_with_state;
    using OlderNocCalls::set_async_write_state, OlderNocCalls::async_write_with_state;

    constexpr Noc() : id_(noc_index) {}
    constexpr explicit Noc(uint8_t noc_id) : id_(noc_id) {}

    constexpr uint8_t get_noc_id() const { return id_; }
    FORCE_INLINE bool is_local_bank(uint32_t x, uint32_t y) const {
        return stripesim::is_this_core(x, y, id_);
    }
    FORCE_INLINE bool is_local_addr(uint64_t noc_addr) const {
        return stripesim::is_in_this_core(noc_addr, id_);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size,
              bool enable_noc_tracing = true, class Src, class Dst>
    FORCE_INLINE void async_read(const Src& src, const Dst& dst, uint32_t size_bytes,
                                 const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                 const NocOptVals& vals = {}) const {
        if constexpr (tagged(opts)) {
            noc_async_read_set_trid(vals.trid, id_);
            stripesim::niu::throttle(id_, vals.trid, stripesim::niu::outstanding_limit - 1);
        }
        noc_async_read<max_page_size>(remote_src(src, src_args), local_dst(dst, dst_args), size_bytes, id_,
                                      vc<opts>(vals));
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size,
              bool enable_noc_tracing = true, class Src, class Dst>
    FORCE_INLINE void async_write(const Src& src, const Dst& dst, uint32_t size_bytes,
                                  const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                  const NocOptVals& vals = {}) const {
        const uint32_t from = local_src(src, src_args);
        const uint64_t to = remote_dst(dst, dst_args);
        if constexpr (tagged(opts)) {
            stripesim::niu::for_each_packet<max_page_size>(size_bytes, [&] STRIPESIM_PACKET {
                noc_async_write_one_packet_with_trid<true, posted(opts)>(
                    from + offset, to + offset, bytes, vals.trid, write_cmd_buf, id_, vc<opts>(vals));
            });
        } else {
            noc_async_write<max_page_size, true, posted(opts)>(from, to, size_bytes, id_, vc<opts>(vals));
        }
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size,
              bool enable_noc_tracing = true, class Src, class Dst>
    FORCE_INLINE void async_write_multicast(const Src& src, const Dst& dst, uint32_t size_bytes,
                                            uint32_t num_dsts, const SrcArgs<Src>& src_args,
                                            const stripesim::McastArgs<Dst>& dst_args,
                                            bool linked = false) const {
        static_assert(!tagged(opts), "a multicast takes no transaction id");
        const uint64_t to =
            noc_traits_t<Dst>::template dst_addr_mcast<AddressType::NOC>(dst, *this, dst_args);
        stripesim::niu::send_multicast<max_page_size>(
            {id_, num_dsts, linked, has_flag(opts, NocOptions::MCAST_INCL_SRC), NOC_MULTICAST_WRITE_VC,
             posted(opts)},
            write_cmd_buf, local_src(src, src_args), to, size_bytes);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size, class Src>
    FORCE_INLINE void set_async_read_state(const Src& src, uint32_t size_bytes, const SrcArgs<Src>& src_args,
                                           const NocOptVals& vals = {}) const {
        namespace niu = stripesim::niu;
        auto buffer = niu::begin_read(id_, vc<opts>(vals), has_flag(opts, NocOptions::CUSTOM_VC));
        buffer.set_tile(niu::target_address, remote_src(src, src_args));
        if constexpr (max_page_size < any_size) buffer[niu::length] = size_bytes;
        if constexpr (tagged(opts)) noc_async_read_set_trid(vals.trid, id_);
    }

    /// An id only selects the throttle: the state is what tags the read.
    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size, class Src, class Dst>
    FORCE_INLINE void async_read_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                            const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                            const NocOptVals& vals = {}) const {
        static_assert(!tagged(opts) || max_page_size < any_size,
                      "a stateful read with a transaction id needs a max_page_size of at most one packet");
        const uint32_t from = remote_src(src, src_args);
        if constexpr (tagged(opts)) {
            noc_async_read_one_packet_with_state_with_trid(0, from, local_dst(dst, dst_args), vals.trid, id_);
        } else if constexpr (max_page_size < any_size) {
            noc_async_read_one_packet_with_state(from, local_dst(dst, dst_args), vals.vc, id_);
        } else {
            noc_async_read_with_state(from, local_dst(dst, dst_args), size_bytes, id_);
        }
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size, class Dst>
    FORCE_INLINE void set_async_write_state(const Dst& dst, uint32_t size_bytes, const DstArgs<Dst>& dst_args,
                                            const NocOptVals& vals = {}) const {
        namespace niu = stripesim::niu;
        auto buffer =
            niu::set_write_state(id_, write_cmd_buf, remote_dst(dst, dst_args), vals.vc, posted(opts));
        if constexpr (max_page_size < any_size) buffer[niu::length] = size_bytes;
        if constexpr (tagged(opts)) buffer.set_transaction_id(vals.trid);
    }

    template <NocOptions opts = NocOptions::DEFAULT, uint32_t max_page_size = any_size, class Src, class Dst>
    FORCE_INLINE void async_write_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                             const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                             const NocOptVals& vals = {}) const {
        namespace niu = stripesim::niu;
        if constexpr (tagged(opts)) noc_async_write_set_trid(vals.trid, id_);
        const uint32_t from = local_src(src, src_args);
        const uint32_t to = remote_dst(dst, dst_args);
        if constexpr (max_page_size >= any_size) niu::set_whole_packet_length(id_, write_cmd_buf, size_bytes);
        niu::for_each_packet<max_page_size>(size_bytes, [&] STRIPESIM_PACKET {
            auto buffer = niu::resume_write(id_, write_cmd_buf, from + offset, to + offset);
            if (last && max_page_size >= any_size) buffer[niu::length] = bytes;
            niu::send_write(buffer, id_, posted(opts));
        });
    }

    template <NocOptions opts = NocOptions::DEFAULT, class Dst>
    FORCE_INLINE void inline_dw_write(const Dst& dst, uint32_t val, const DstArgs<Dst>& dst_args,
                                      uint8_t be = 0xF, const NocOptVals& vals = {}) const {
        constexpr auto type = has_flag(opts, NocOptions::INLINE_L1)    ? InlineWriteDst::L1
                              : has_flag(opts, NocOptions::INLINE_REG) ? InlineWriteDst::REG
                                                                       : InlineWriteDst::DEFAULT;
        noc_inline_dw_write<type, posted(opts)>(remote_dst(dst, dst_args), val, be, id_, vc<opts>(vals));
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    FORCE_INLINE void async_read_barrier(const NocOptVals& vals = {}) const {
        tagged(opts) ? noc_async_read_barrier_with_trid(vals.trid, id_) : noc_async_read_barrier(id_);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    FORCE_INLINE void async_write_barrier(const NocOptVals& vals = {}) const {
        tagged(opts) ? noc_async_write_barrier_with_trid(vals.trid, id_) : noc_async_write_barrier(id_);
    }

    template <NocOptions opts = NocOptions::DEFAULT>
    FORCE_INLINE void async_writes_flushed(const NocOptVals& vals = {}) const {
        if constexpr (tagged(opts)) return noc_async_write_flushed_with_trid(vals.trid, id_);
        posted(opts) ? noc_async_posted_writes_flushed(id_) : noc_async_writes_flushed(id_);
    }

    FORCE_INLINE void async_atomic_barrier() const { noc_async_atomic_barrier(id_); }
    FORCE_INLINE void async_full_barrier() const { noc_async_full_barrier(id_); }
    FORCE_INLINE bool is_read_trid_flushed(uint32_t trid) const {
        return ncrisc_noc_read_with_transaction_id_flushed(id_, trid);
    }

    /// Reads this core's block of zeros, over and over.
    template <class Dst>
    FORCE_INLINE void async_write_zeros(const Dst& dst, uint32_t size_bytes,
                                        const DstArgs<Dst>& dst_args = {}) const {
        const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE, id_);
        const uint32_t to = local_dst(dst, dst_args);
        for (uint32_t done = 0; done < size_bytes; done += MEM_ZEROS_SIZE) {
            noc_async_read_one_packet(zeros, to + done, std::min<uint32_t>(size_bytes - done, MEM_ZEROS_SIZE),
                                      id_);
        }
    }

    /// Writes from `scratch`, which must hold zeros for as much as one packet takes.
    template <class Dst, class Scratch>
    FORCE_INLINE void async_write_zeros(const Dst& dst, uint32_t size_bytes, const DstArgs<Dst>& dst_args,
                                        const Scratch& scratch) const {
        const uint32_t zeros = local_src(scratch, {});
        const uint64_t to = remote_dst(dst, dst_args);
        stripesim::niu::for_each_packet<any_size>(
            size_bytes, [&] STRIPESIM_PACKET { noc_async_write_one_packet(zeros, to + offset, bytes, id_); });
    }

    FORCE_INLINE void write_zeros_l1_barrier() const { noc_async_read_barrier(id_); }
    FORCE_INLINE void write_zeros_dram_barrier() const { noc_async_write_barrier(id_); }

private:
    static constexpr bool posted(NocOptions opts) { return has_flag(opts, NocOptions::POSTED); }
    static constexpr bool tagged(NocOptions opts) { return has_flag(opts, NocOptions::TXN_ID); }

    template <NocOptions opts>
    static constexpr uint32_t vc(const NocOptVals& vals) {
        return has_flag(opts, NocOptions::CUSTOM_VC) ? vals.vc : NOC_UNICAST_WRITE_VC;
    }

    template <class Src>
    FORCE_INLINE uint64_t remote_src(const Src& src, const SrcArgs<Src>& args) const {
        return noc_traits_t<Src>::template src_addr<AddressType::NOC>(src, *this, args);
    }
    template <class Src>
    FORCE_INLINE uint32_t local_src(const Src& src, const SrcArgs<Src>& args) const {
        return noc_traits_t<Src>::template src_addr<AddressType::LOCAL_L1>(src, *this, args);
    }
    template <class Dst>
    FORCE_INLINE uint64_t remote_dst(const Dst& dst, const DstArgs<Dst>& args) const {
        return noc_traits_t<Dst>::template dst_addr<AddressType::NOC>(dst, *this, args);
    }
    template <class Dst>
    FORCE_INLINE uint32_t local_dst(const Dst& dst, const DstArgs<Dst>& args) const {
        return noc_traits_t<Dst>::template dst_addr<AddressType::LOCAL_L1>(dst, *this, args);
    }

    uint8_t id_;
};
