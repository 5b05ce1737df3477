#include "inspect.h"

#include "codec/decode.h"
#include "runner.h"

#include <string.h>

/* The first row that names a mnemonic counts. "*" stands for any ending. */
static const struct {
    Trait trait;
    const char *names;
} rows[] = {
    {TRAIT_PUSHES, "push*"},
    {TRAIT_CALLS, "call"},
    {TRAIT_ENTERS, "enter*"},
    {TRAIT_POPS, "pop leave*"},
    {TRAIT_RETURNS, "ret*"},
    {TRAIT_SYSTEM_CALL, "syscall"},
    {TRAIT_STAYS_IN_PLACE, "int* iret* popf* xbegin"},
    {TRAIT_NO_ACCESS, "lea nop prefetch* clflush*"},
    {TRAIT_WRITES_ANYWHERE, "maskmov* vmaskmovdqu movdir64b clzero xsave* fxsave* fnsave fsave fnstenv fstenv"},

    {TRAIT_HALTS, "hlt"},
    /* Unicorn would give other bits than a processor, or take the last two for bsf and bsr. */
    {TRAIT_NOT_EMULATED, "pcmpestr* dpps dppd rcpps rcpss rsqrtps rsqrtss fprem* fsin* fcos fptan fpatan f2xm1 fyl2x* "
                         "extrq insertq pfrcp* pfrsq* tzcnt lzcnt"},
    /* There are no devices, and no system for these to manage. */
    {TRAIT_NOT_EMULATED, "in ins insb insw insd out outs* lgdt* lidt* lldt ltr lmsw rdmsr wrmsr sysenter sysexit* "
                         "sysret* swapgs monitor mwait vmrun vmload vmsave rsm"},
    {TRAIT_ANY_ALIGNMENT, "movups movupd movdqu lddqu pcmpistr*"},
    {TRAIT_HORIZONTAL, "phadd* phsub*"},
    {TRAIT_COMPARE_EXCHANGE, "cmpxchg"},
    {TRAIT_BIT_SCAN, "bsf bsr"},
    {TRAIT_X87_CONTROL, "fn* finit fclex fldcw fldenv frstor fstcw fstsw ffree* fincstp fdecstp fxam"},
    {TRAIT_X87_LOADS, "fld* fild fbld"},
    {TRAIT_X87_SPLITS, "fxtract"},
};

static bool is_named(const char *name, const char *names)
{
    while (*names) {
        size_t length = strcspn(names, " *");
        if (strncmp(name, names, length) == 0 && (names[length] == '*' || name[length] == '\0'))
            return true;
        names += length + strspn(names + length, " *");
    }
    return false;
}

static Trait trait_of(PrismMnemonic mnemonic)
{
    static uint8_t known[PRISM_MNEMONIC_COUNT]; /* the trait plus one */
    for (size_t i = 0; !known[mnemonic]; i++) {
        if (i == sizeof rows / sizeof *rows)
            known[mnemonic] = TRAIT_NONE + 1;
        else if (is_named(prism_mnemonics[mnemonic].name, rows[i].names))
            known[mnemonic] = rows[i].trait + 1;
    }
    return known[mnemonic] - 1;
}

static void decode(uint64_t address, const uint8_t *bytes, size_t length, Inspected *found)
{
    found->address = address;
    found->status = prism_decode(bytes, length, request.mode, address, &found->instruction, &found->encoding);
    if (found->status == PRISM_OK) {
        found->trait = trait_of(found->instruction.mnemonic);
    } else {
        found->trait = TRAIT_NONE;
        found->instruction.operand_count = 0;
        found->encoding.length = 0;
    }
}

void inspect(uint64_t address, Inspected *found)
{
    /* Loops come back to the same instructions, but code can also rewrite itself. */
    static Inspected recent[256];
    Inspected *known = &recent[address % (sizeof recent / sizeof *recent)];
    uint8_t bytes[PRISM_MAX_LENGTH];
    size_t length = engine_read(address, bytes, sizeof bytes);
    if (known->address != address || !known->encoding.length || known->encoding.length > length ||
        memcmp(bytes, known->encoding.bytes, known->encoding.length) != 0)
        decode(address, bytes, length, known);
    *found = *known;
}

bool inspect_repeats(const Inspected *found)
{
    return found->status == PRISM_OK && found->instruction.prefixes & (PRISM_PREFIX_REP | PRISM_PREFIX_REPNE) &&
           found->encoding.form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE);
}

bool inspect_runs_on_to(const Inspected *found, uint64_t address)
{
    return address == found->address + found->encoding.length || found->trait == TRAIT_RETURNS;
}

uint64_t inspect_operand_address(const Inspected *found, const PrismOperand *memory, const PrismCpu *cpu)
{
    uint64_t offset = prism_cpu_offset(cpu, memory, found->encoding.address_size, cpu->pc + found->encoding.length);
    return prism_cpu_linear(cpu, request.mode, prism_segment_in_force(&found->instruction, memory), offset);
}
