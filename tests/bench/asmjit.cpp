#include "asmjit.h"

#define ASMJIT_STATIC
#include <asmjit/x86.h>
#include <cstdlib>
#include <cstring>
#include <vector>

using namespace asmjit;

struct AsmJitMix {
    struct Item {
        InstId id;
        Operand operands[3];
    };
    std::vector<Item> items;
    unsigned repeats;
    CodeHolder code;
    x86::Assembler assembler;
};

static Operand convert(const PrismOperand &operand)
{
    const PrismRegisterInfo &reg = prism_registers[operand.reg];
    if (operand.kind == PRISM_OPERAND_IMMEDIATE)
        return Imm(operand.value);
    if (operand.kind == PRISM_OPERAND_MEMORY && !operand.index)
        return x86::ptr(x86::gpq(reg.number), int32_t(operand.value), operand.size);
    if (operand.kind == PRISM_OPERAND_MEMORY)
        return x86::ptr(x86::gpq(reg.number), x86::gpq(prism_registers[operand.index].number),
                        __builtin_ctz(operand.scale), int32_t(operand.value), operand.size);
    switch (reg.size) {
    case 1: return x86::gpb(reg.number);
    case 2: return x86::gpw(reg.number);
    case 4: return x86::gpd(reg.number);
    case 8: return x86::gpq(reg.number);
    case 16: return x86::xmm(reg.number);
    case 32: return x86::ymm(reg.number);
    default: return x86::zmm(reg.number);
    }
}

AsmJitMix *asmjit_mix_new(const MixItem *items, size_t count, unsigned repeats, bool validates)
{
    auto *mix = new AsmJitMix;
    for (const MixItem *item = items; item < items + count; item++) {
        const char *name = prism_mnemonics[item->mnemonic].name;
        AsmJitMix::Item converted = {InstAPI::stringToInstId(Arch::kX64, name, strlen(name)), {}};
        for (unsigned i = 0; i < item->count; i++)
            converted.operands[i] = convert(item->operands[i]);
        mix->items.push_back(converted);
    }
    mix->repeats = repeats;
    mix->code.init(Environment(Arch::kX64));
    mix->code.attach(&mix->assembler);
    if (validates)
        mix->assembler.addDiagnosticOptions(DiagnosticOptions::kValidateAssembler);
    return mix;
}

void asmjit_mix_emit(void *data)
{
    static const Operand none[3];
    auto *mix = static_cast<AsmJitMix *>(data);
    for (unsigned repeat = 0; repeat < mix->repeats; repeat++) {
        mix->assembler.setOffset(0);
        for (const auto &item : mix->items)
            if (mix->assembler._emit(item.id, item.operands[0], item.operands[1], item.operands[2], none) != kErrorOk)
                abort();
    }
}

void asmjit_mix_free(AsmJitMix *mix)
{
    delete mix;
}
