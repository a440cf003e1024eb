#pragma once

#include "barriers.hpp"

// The names by which kernels go below the API, to the NIU's registers and the tests that barriers spin on.

#define NOC_REGS_START_ADDR 0xFFB20000
#define NOC_TARG_ADDR_LO (NOC_REGS_START_ADDR + stripesim::niu::target_address)
#define NOC_TARG_ADDR_MID (NOC_TARG_ADDR_LO + 4)
#define NOC_TARG_ADDR_HI (NOC_TARG_ADDR_LO + 8)
#define NOC_TARG_ADDR_COORDINATE (NOC_ADDR_COORD_SHIFT == 32 ? NOC_TARG_ADDR_MID : NOC_TARG_ADDR_HI)
#define NOC_RET_ADDR_LO (NOC_REGS_START_ADDR + stripesim::niu::return_address)
#define NOC_RET_ADDR_MID (NOC_RET_ADDR_LO + 4)
#define NOC_RET_ADDR_HI (NOC_RET_ADDR_LO + 8)
#define NOC_RET_ADDR_COORDINATE (NOC_ADDR_COORD_SHIFT == 32 ? NOC_RET_ADDR_MID : NOC_RET_ADDR_HI)
#define NOC_PACKET_TAG (NOC_REGS_START_ADDR + stripesim::niu::packet_tag)
#define NOC_CTRL (NOC_REGS_START_ADDR + stripesim::niu::control)
#define NOC_AT_LEN_BE (NOC_REGS_START_ADDR + stripesim::niu::length)
#define NOC_AT_DATA (NOC_REGS_START_ADDR + stripesim::niu::data)
#define NOC_CMD_CTRL (NOC_REGS_START_ADDR + stripesim::niu::command_control)
#define NOC_NODE_ID (NOC_REGS_START_ADDR + STRIPESIM_NIU_NODE_ID)
#define NOC_CTRL_SEND_REQ 1

#define NIU_MST_ATOMIC_RESP_RECEIVED stripesim::niu::atomic_responses
#define NIU_MST_WR_ACK_RECEIVED stripesim::niu::write_acks
#define NIU_MST_RD_RESP_RECEIVED stripesim::niu::read_responses
#define NIU_MST_NONPOSTED_WR_REQ_SENT stripesim::niu::nonposted_writes_sent
#define NIU_MST_POSTED_WR_REQ_SENT stripesim::niu::posted_writes_sent
#define NIU_MST_REQS_OUTSTANDING_ID(id) (stripesim::niu::first_outstanding + (id))
#define NIU_MST_WRITE_REQS_OUTGOING_ID(id) (stripesim::niu::first_outgoing + (id))

FORCE_INLINE uint32_t reg_read(uint32_t addr) { return stripesim::word_at(addr); }

FORCE_INLINE uint32_t NOC_STATUS_READ_REG(uint32_t noc, uint32_t reg_id) {
    return stripesim::niu::status(noc, reg_id);
}

FORCE_INLINE uint32_t NOC_CMD_BUF_READ_REG(uint32_t noc, uint32_t buf, uint32_t addr) {
    return stripesim::niu::CommandBuffer(noc, buf, false)[addr - NOC_REGS_START_ADDR];
}

FORCE_INLINE void NOC_CMD_BUF_WRITE_REG(uint32_t noc, uint32_t buf, uint32_t addr, uint32_t val) {
    if (addr == NOC_CMD_CTRL) stripesim::compiler_barrier();
    stripesim::niu::CommandBuffer(noc, buf, false)[addr - NOC_REGS_START_ADDR] = val;
}

FORCE_INLINE bool noc_cmd_buf_ready(uint32_t noc, uint32_t cmd_buf) {
    return NOC_CMD_BUF_READ_REG(noc, cmd_buf, NOC_CMD_CTRL) == 0;
}

FORCE_INLINE bool ncrisc_noc_reads_flushed(uint32_t noc) {
    namespace niu = stripesim::niu;
    return niu::test_count<niu::read_responses>(noc);
}

FORCE_INLINE bool ncrisc_noc_nonposted_writes_sent(uint32_t noc) {
    namespace niu = stripesim::niu;
    return niu::test_count<niu::nonposted_writes_sent>(noc);
}

FORCE_INLINE bool ncrisc_noc_posted_writes_sent(uint32_t noc) {
    namespace niu = stripesim::niu;
    return niu::test_count<niu::posted_writes_sent>(noc);
}

FORCE_INLINE bool ncrisc_noc_nonposted_writes_flushed(uint32_t noc) {
    namespace niu = stripesim::niu;
    return niu::test_count<niu::write_acks>(noc);
}

FORCE_INLINE bool ncrisc_noc_nonposted_atomics_flushed(uint32_t noc) {
    namespace niu = stripesim::niu;
    return niu::test_count<niu::atomic_responses>(noc);
}

FORCE_INLINE bool ncrisc_noc_read_with_transaction_id_flushed(uint32_t noc, uint32_t trid) {
    namespace niu = stripesim::niu;
    return niu::test_id<niu::first_outstanding>(noc, trid);
}

FORCE_INLINE bool ncrisc_noc_nonposted_write_with_transaction_id_flushed(uint32_t noc, uint32_t trid) {
    namespace niu = stripesim::niu;
    return niu::test_id<niu::first_outstanding>(noc, trid);
}

FORCE_INLINE bool ncrisc_noc_nonposted_write_with_transaction_id_sent(uint32_t noc, uint32_t trid) {
    namespace niu = stripesim::niu;
    return niu::test_id<niu::first_outgoing>(noc, trid);
}
