/* Random instructions of the kinds that a JIT compiler emits most. */
#pragma once

#include "asmjit.h"
#include "asmprism.h"

#include <glib.h>

static inline int32_t mix_number(GRand *random)
{
    return g_rand_boolean(random) ? g_rand_int_range(random, -128, 128) : g_rand_int_range(random, -1000000, 1000000);
}

static inline PrismOperand mix_memory(GRand *random, unsigned size)
{
    PrismRegister base = PRISM_RAX + g_rand_int_range(random, 0, 16);
    PrismRegister index = PRISM_RAX + g_rand_int_range(random, 0, 16);
    int32_t displacement = g_rand_int_range(random, 0, 4) ? mix_number(random) : 0;
    if (index == PRISM_RSP || g_rand_boolean(random))
        return prism_sized(size, prism_mem(base, displacement));
    return prism_sized(size, prism_mem_indexed(base, index, 1 << g_rand_int_range(random, 0, 4), displacement));
}

static inline MixItem mix_integer(GRand *random)
{
    static const PrismMnemonic mnemonics[] = {PRISM_MOV, PRISM_ADD, PRISM_SUB, PRISM_XOR};
    unsigned size = g_rand_boolean(random) ? 4 : 8;
    PrismOperand one = prism_reg(prism_general_register(size, g_rand_int_range(random, 0, 16)));
    PrismOperand other = prism_reg(prism_general_register(size, g_rand_int_range(random, 0, 16)));
    PrismOperand memory = mix_memory(random, size), number = prism_imm(mix_number(random));
    const PrismOperand shapes[][2] = {{one, other}, {one, number}, {one, memory}, {memory, one}, {memory, number}};
    const PrismOperand *shape = shapes[g_rand_int_range(random, 0, G_N_ELEMENTS(shapes))];
    return (MixItem){mnemonics[g_rand_int_range(random, 0, G_N_ELEMENTS(mnemonics))], 2, {shape[0], shape[1]}};
}

static inline MixItem mix_vector(GRand *random)
{
    static const PrismMnemonic mnemonics[] = {PRISM_VADDPS, PRISM_VMULPD,      PRISM_VPADDD,
                                              PRISM_VXORPS, PRISM_VFMADD231PS, PRISM_VPSHUFB};
    static const PrismRegister firsts[] = {PRISM_XMM0, PRISM_YMM0, PRISM_ZMM0};
    PrismRegister first = firsts[g_rand_int_range(random, 0, G_N_ELEMENTS(firsts))];
    MixItem item = {mnemonics[g_rand_int_range(random, 0, G_N_ELEMENTS(mnemonics))], 3};
    for (unsigned i = 0; i < 3; i++)
        item.operands[i] = prism_reg(first + g_rand_int_range(random, 0, first == PRISM_ZMM0 ? 32 : 16));
    if (g_rand_boolean(random))
        item.operands[2] = mix_memory(random, prism_registers[first].size);
    return item;
}
