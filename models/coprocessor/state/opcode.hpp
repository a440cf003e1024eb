#pragma once

#include <array>
#include <cstdint>
#include <string>

/// Each instruction of either chip: its name, its top byte, and the unit that executes it. The numbers are
/// those of tt-llk's ckernel_ops.h.
// clang-format off
#define STRIPESIM_TENSIX_OPCODES(X) \
    X(mop, 0x01, front_end) X(nop, 0x02, none) X(mop_cfg, 0x03, front_end) X(replay, 0x04, front_end) \
    X(resourcedecl, 0x05, none) X(movd2a, 0x08, matrix) X(movdbga2d, 0x09, matrix) \
    X(movd2b, 0x0A, matrix) X(movb2a, 0x0B, matrix) X(movdbgb2d, 0x0C, matrix) X(zeroacc, 0x10, matrix) \
    X(zerosrc, 0x11, matrix) X(mova2d, 0x12, matrix) X(movb2d, 0x13, matrix) X(trnspsrca, 0x14, matrix) \
    X(rareb, 0x15, matrix) X(trnspsrcb, 0x16, matrix) X(shiftxa, 0x17, matrix) X(shiftxb, 0x18, matrix) \
    X(setashrmh0, 0x1A, matrix) X(setashrmh1, 0x1B, matrix) X(setashrmv, 0x1C, matrix) \
    X(setpkedgof, 0x1D, matrix) X(setashrmh, 0x1E, matrix) X(clrexphist, 0x21, matrix) \
    X(conv3s1, 0x22, matrix) X(conv3s2, 0x23, matrix) X(mpool3s1, 0x24, matrix) X(apool3s1, 0x25, matrix) \
    X(mvmul, 0x26, matrix) X(elwmul, 0x27, matrix) X(elwadd, 0x28, matrix) X(dotpv, 0x29, matrix) \
    X(elwsub, 0x30, matrix) X(mpool3s2, 0x31, matrix) X(apool3s2, 0x32, matrix) X(gmpool, 0x33, matrix) \
    X(gapool, 0x34, matrix) X(gatesrcrst, 0x35, matrix) X(cleardvalid, 0x36, matrix) \
    X(setrwc, 0x37, matrix) X(incrwc, 0x38, matrix) X(setibrwc, 0x39, matrix) X(mfconv3s1, 0x3A, matrix) \
    X(xmov, 0x40, mover) X(pacr, 0x41, packers) X(unpacr, 0x42, unpackers) X(unpacr_nop, 0x43, unpackers) \
    X(rstdma, 0x44, scalar) X(setdmareg, 0x45, scalar) X(flushdma, 0x46, scalar) \
    X(reg2flop, 0x48, scalar) X(loadind, 0x49, scalar) X(pacr_setreg, 0x4A, packers) \
    X(tbufcmd, 0x4B, scalar) X(setadc, 0x50, misc) X(setadcxy, 0x51, misc) X(incadcxy, 0x52, misc) \
    X(addrcrxy, 0x53, misc) X(setadczw, 0x54, misc) X(incadczw, 0x55, misc) X(addrcrzw, 0x56, misc) \
    X(setdvalid, 0x57, misc) X(adddmareg, 0x58, scalar) X(subdmareg, 0x59, scalar) \
    X(muldmareg, 0x5A, scalar) X(bitwopdmareg, 0x5B, scalar) X(shiftdmareg, 0x5C, scalar) \
    X(cmpdmareg, 0x5D, scalar) X(setadcxx, 0x5E, misc) X(dmanop, 0x60, scalar) X(atincget, 0x61, scalar) \
    X(atincgetptr, 0x62, scalar) X(atswap, 0x63, scalar) X(atcas, 0x64, scalar) X(storeind, 0x66, scalar) \
    X(storereg, 0x67, scalar) X(loadreg, 0x68, scalar) X(sfpload, 0x70, vector) X(sfploadi, 0x71, vector) \
    X(sfpstore, 0x72, vector) X(sfplut, 0x73, vector) X(sfpmuli, 0x74, vector) X(sfpaddi, 0x75, vector) \
    X(sfpdivp2, 0x76, vector) X(sfpexexp, 0x77, vector) X(sfpexman, 0x78, vector) \
    X(sfpiadd, 0x79, vector) X(sfpshft, 0x7A, vector) X(sfpsetcc, 0x7B, vector) X(sfpmov, 0x7C, vector) \
    X(sfpabs, 0x7D, vector) X(sfpand, 0x7E, vector) X(sfpor, 0x7F, vector) X(sfpnot, 0x80, vector) \
    X(sfplz, 0x81, vector) X(sfpsetexp, 0x82, vector) X(sfpsetman, 0x83, vector) X(sfpmad, 0x84, vector) \
    X(sfpadd, 0x85, vector) X(sfpmul, 0x86, vector) X(sfppushc, 0x87, vector) X(sfppopc, 0x88, vector) \
    X(sfpsetsgn, 0x89, vector) X(sfpencc, 0x8A, vector) X(sfpcompc, 0x8B, vector) \
    X(sfptransp, 0x8C, vector) X(sfpxor, 0x8D, vector) X(sfpstochrnd, 0x8E, vector) \
    X(sfpnop, 0x8F, vector) X(sfpcast, 0x90, vector) X(sfpconfig, 0x91, vector) X(sfpswap, 0x92, vector) \
    X(sfploadmacro, 0x93, vector) X(sfpshft2, 0x94, vector) X(sfplutfp32, 0x95, vector) \
    X(sfple, 0x96, vector) X(sfpgt, 0x97, vector) X(sfpmul24, 0x98, vector) X(sfparecip, 0x99, vector) \
    X(atgetm, 0xA0, sync) X(atrelm, 0xA1, sync) X(stallwait, 0xA2, sync) X(seminit, 0xA3, sync) \
    X(sempost, 0xA4, sync) X(semget, 0xA5, sync) X(semwait, 0xA6, sync) X(streamwait, 0xA7, sync) \
    X(wrcfg, 0xB0, configuration) X(rdcfg, 0xB1, configuration) X(setc16, 0xB2, configuration) \
    X(rmwcib0, 0xB3, configuration) X(rmwcib1, 0xB4, configuration) X(rmwcib2, 0xB5, configuration) \
    X(rmwcib3, 0xB6, configuration) X(streamwrcfg, 0xB7, configuration) \
    X(cfgshiftmask, 0xB8, configuration)
// clang-format on

namespace stripesim::coprocessor {

enum class Opcode : std::uint8_t {
#define STRIPESIM_ENUMERATOR(name, number, unit) name = (number),
    STRIPESIM_TENSIX_OPCODES(STRIPESIM_ENUMERATOR)
#undef STRIPESIM_ENUMERATOR
};

// clang-format off
enum class Unit : std::uint8_t {
    none, front_end, sync, configuration, scalar, misc, mover, unpackers, matrix, vector, packers, unknown,
};
// clang-format on

inline constexpr auto units_by_opcode = [] {
    std::array<Unit, 256> units{};
    units.fill(Unit::unknown);
#define STRIPESIM_UNIT(name, number, unit) units[number] = Unit::unit;
    STRIPESIM_TENSIX_OPCODES(STRIPESIM_UNIT)
#undef STRIPESIM_UNIT
    return units;
}();

constexpr Unit unit_of(Opcode opcode) { return units_by_opcode[static_cast<std::size_t>(opcode)]; }
/// As the documents write it, such as "MVMUL".
std::string name_of(Opcode opcode);

}  // namespace stripesim::coprocessor
