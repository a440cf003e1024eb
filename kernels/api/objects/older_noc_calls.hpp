#pragma once

#include "../noc/niu.hpp"
#include "options.hpp"

namespace stripesim {

/// The calls of `Noc` as they were spelled before June 2026, with an enum for each option. The first template
/// argument has no default, so that a call without any goes to the present spelling.
template <class Noc>
class OlderNocCalls {
public:
    enum class TxnIdMode { ENABLED, DISABLED };
    enum class ResponseMode { NON_POSTED, POSTED };
    enum class BarrierMode { TXN_ID, FULL };
    enum class McastMode { INCLUDE_SRC, EXCLUDE_SRC };
    enum class VcSelection { DEFAULT, CUSTOM };

    static constexpr NocOptions flag_if(bool set, NocOptions flag) {
        return set ? flag : NocOptions::DEFAULT;
    }
    static constexpr NocOptions option(TxnIdMode mode) {
        return flag_if(mode == TxnIdMode::ENABLED, NocOptions::TXN_ID);
    }
    static constexpr NocOptions option(ResponseMode mode) {
        return flag_if(mode == ResponseMode::POSTED, NocOptions::POSTED);
    }
    static constexpr NocOptions option(BarrierMode mode) {
        return flag_if(mode == BarrierMode::TXN_ID, NocOptions::TXN_ID);
    }
    static constexpr NocOptions option(McastMode mode) {
        return flag_if(mode == McastMode::INCLUDE_SRC, NocOptions::MCAST_INCL_SRC);
    }
    static constexpr NocOptions option(VcSelection mode) {
        return flag_if(mode == VcSelection::CUSTOM, NocOptions::CUSTOM_VC);
    }

    template <TxnIdMode txn_id_mode, uint32_t max_page_size = niu::any_size, bool enable_noc_tracing = true,
              class Src, class Dst>
    FORCE_INLINE void async_read(const Src& src, const Dst& dst, uint32_t size_bytes,
                                 const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                 uint32_t vc = NOC_UNICAST_WRITE_VC, uint32_t trid = 0) const {
        noc().template async_read<option(txn_id_mode) | NocOptions::CUSTOM_VC, max_page_size>(
            src, dst, size_bytes, src_args, dst_args, NocOptVals{vc, trid});
    }

    template <class Src, class Dst, class Vc, class = std::enable_if_t<std::is_convertible_v<Vc, uint32_t>>>
    FORCE_INLINE void async_read(const Src& src, const Dst& dst, uint32_t size_bytes,
                                 const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args, Vc vc,
                                 uint32_t /*trid*/ = 0) const {
        async_read<TxnIdMode::DISABLED>(src, dst, size_bytes, src_args, dst_args, vc);
    }

    template <TxnIdMode txn_id_mode, ResponseMode response_mode = ResponseMode::NON_POSTED,
              uint32_t max_page_size = niu::any_size, bool enable_noc_tracing = true, class Src, class Dst>
    FORCE_INLINE void async_write(const Src& src, const Dst& dst, uint32_t size_bytes,
                                  const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                  uint32_t vc = NOC_UNICAST_WRITE_VC, uint32_t trid = 0) const {
        constexpr NocOptions opts = option(txn_id_mode) | option(response_mode) | NocOptions::CUSTOM_VC;
        noc().template async_write<opts, max_page_size>(src, dst, size_bytes, src_args, dst_args,
                                                        NocOptVals{vc, trid});
    }

    template <class Src, class Dst, class Vc, class = std::enable_if_t<std::is_convertible_v<Vc, uint32_t>>>
    FORCE_INLINE void async_write(const Src& src, const Dst& dst, uint32_t size_bytes,
                                  const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args, Vc vc,
                                  uint32_t /*trid*/ = 0) const {
        async_write<TxnIdMode::DISABLED>(src, dst, size_bytes, src_args, dst_args, vc);
    }

    template <McastMode mcast_mode, TxnIdMode txn_id_mode = TxnIdMode::DISABLED,
              ResponseMode response_mode = ResponseMode::NON_POSTED, uint32_t max_page_size = niu::any_size,
              bool enable_noc_tracing = true, class Src, class Dst>
    FORCE_INLINE void async_write_multicast(const Src& src, const Dst& dst, uint32_t size_bytes,
                                            uint32_t num_dsts, const SrcArgs<Src>& src_args,
                                            const McastArgs<Dst>& dst_args, bool linked = false,
                                            uint32_t /*trid*/ = 0) const {
        constexpr NocOptions opts = option(mcast_mode) | option(txn_id_mode) | option(response_mode);
        noc().template async_write_multicast<opts, max_page_size>(src, dst, size_bytes, num_dsts, src_args,
                                                                  dst_args, linked);
    }

    template <VcSelection vc_selection, uint32_t max_page_size = niu::any_size, class Src>
    FORCE_INLINE void set_async_read_state(const Src& src, uint32_t size_bytes, const SrcArgs<Src>& src_args,
                                           uint8_t vc = 0) const {
        noc().template set_async_read_state<option(vc_selection), max_page_size>(src, size_bytes, src_args,
                                                                                 NocOptVals{vc});
    }

    template <VcSelection vc_selection, uint32_t max_page_size = niu::any_size, class Src, class Dst>
    FORCE_INLINE void async_read_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                            const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                            uint8_t vc = 0) const {
        noc().template async_read_with_state<option(vc_selection), max_page_size>(
            src, dst, size_bytes, src_args, dst_args, NocOptVals{vc});
    }

    template <ResponseMode response_mode, uint32_t max_page_size = niu::any_size, class Dst>
    FORCE_INLINE void set_async_write_state(const Dst& dst, uint32_t size_bytes, const DstArgs<Dst>& dst_args,
                                            uint8_t vc = NOC_UNICAST_WRITE_VC) const {
        noc().template set_async_write_state<option(response_mode) | NocOptions::CUSTOM_VC, max_page_size>(
            dst, size_bytes, dst_args, NocOptVals{vc});
    }

    template <ResponseMode response_mode, uint32_t max_page_size = niu::any_size, class Src, class Dst>
    FORCE_INLINE void async_write_with_state(const Src& src, const Dst& dst, uint32_t size_bytes,
                                             const SrcArgs<Src>& src_args, const DstArgs<Dst>& dst_args,
                                             uint8_t /*vc*/ = NOC_UNICAST_WRITE_VC) const {
        noc().template async_write_with_state<option(response_mode), max_page_size>(src, dst, size_bytes,
                                                                                    src_args, dst_args);
    }

    template <BarrierMode barrier_mode>
    FORCE_INLINE void async_read_barrier(uint32_t trid = 0) const {
        noc().template async_read_barrier<option(barrier_mode)>(NocOptVals{.trid = trid});
    }

    template <BarrierMode barrier_mode>
    FORCE_INLINE void async_write_barrier(uint32_t trid = 0) const {
        noc().template async_write_barrier<option(barrier_mode)>(NocOptVals{.trid = trid});
    }

    template <ResponseMode response_mode, BarrierMode barrier_mode = BarrierMode::FULL>
    FORCE_INLINE void async_writes_flushed(uint32_t trid = 0) const {
        noc().template async_writes_flushed<option(response_mode) | option(barrier_mode)>(
            NocOptVals{.trid = trid});
    }

private:
    FORCE_INLINE const Noc& noc() const { return static_cast<const Noc&>(*this); }
};

}  // namespace stripesim
