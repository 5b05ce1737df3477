#include "y86/machine.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

enum {
    ADD,
    SUBTRACT,
    AND,
    XOR
};
enum {
    DUMP_REGISTERS = 1,
    DUMP_PROCESSOR = 2,
    DUMP_MEMORY = 4
};

static bool fail(PrismY86Machine *machine, PrismY86Stat stat, char *sentence)
{
    machine->stat = stat;
    machine->fault = sentence;
    return false;
}

static uint64_t wrap(const PrismY86Machine *machine, uint64_t value)
{
    return prism_low_bytes(value, machine->word_size);
}

static bool check_address(PrismY86Machine *machine, uint64_t address)
{
    if (address > machine->memory_size - machine->word_size)
        return fail(machine, PRISM_Y86_ADR,
                    g_strdup_printf(_("The word at 0x%llx lies outside memory, which ends at 0x%llx."),
                                    (unsigned long long)address, (unsigned long long)machine->memory_size - 1));
    if (machine->dialect == PRISM_Y86_YESS && address % machine->word_size != 0)
        return fail(machine, PRISM_Y86_ADR,
                    g_strdup_printf(_("YESS needs a word’s address to be a multiple of 4, and 0x%llx is not."),
                                    (unsigned long long)address));
    return true;
}

static bool load(PrismY86Machine *machine, uint64_t address, uint64_t *value)
{
    if (!check_address(machine, address))
        return false;
    *value = wrap(machine, prism_y86_read_number(machine->memory + address, machine->word_size));
    return true;
}

static bool store(PrismY86Machine *machine, uint64_t address, uint64_t value, PrismWriteRole role)
{
    if (!check_address(machine, address))
        return false;
    for (unsigned i = 0; i < machine->word_size; i++)
        machine->memory[address + i] = value >> 8 * i;
    if (machine->trace)
        prism_trace_add_write(machine->trace, address, machine->memory + address, machine->word_size, role);
    return true;
}

/* The textbook's simulator moves the stack pointer before it tries the memory; YESS only once that has worked. */
static void move_stack(PrismY86Machine *machine, uint64_t address)
{
    if (machine->stat == PRISM_Y86_AOK || machine->dialect != PRISM_Y86_YESS)
        machine->cpu->general[PRISM_CPU_SP] = wrap(machine, address);
}

static void push(PrismY86Machine *machine, uint64_t value, PrismWriteRole role)
{
    uint64_t address = wrap(machine, machine->cpu->general[PRISM_CPU_SP] - machine->word_size);
    store(machine, address, value, role);
    move_stack(machine, address);
}

/* The register is written last, so popping the stack pointer gives it the word from memory. */
static void pop(PrismY86Machine *machine, uint64_t top, unsigned destination)
{
    uint64_t value = 0;
    bool loaded = load(machine, top, &value);
    move_stack(machine, top + machine->word_size);
    if (loaded)
        machine->cpu->general[destination] = value;
}

static bool condition_holds(uint64_t flags, unsigned ifun)
{
    bool zero = flags & PRISM_FLAG_ZF, less = !(flags & PRISM_FLAG_SF) != !(flags & PRISM_FLAG_OF);
    const bool conditions[] = {true, less || zero, less, zero, !zero, !less, !less && !zero};
    return conditions[ifun];
}

static void compute(PrismY86Machine *machine, unsigned function, uint64_t a, uint64_t *destination)
{
    uint64_t b = *destination, sign = UINT64_C(1) << (8 * machine->word_size - 1), result, overflow = 0;
    if (function == ADD) {
        result = b + a;
        overflow = (a ^ result) & (b ^ result);
    } else if (function == SUBTRACT) {
        result = b - a;
        overflow = (a ^ b) & (b ^ result);
    } else {
        result = function == AND ? b & a : b ^ a;
    }
    *destination = wrap(machine, result);
    machine->cpu->flags = (*destination == 0 ? PRISM_FLAG_ZF : 0) | (result & sign ? PRISM_FLAG_SF : 0) |
                          (overflow & sign ? PRISM_FLAG_OF : 0);
}

static void dump(PrismY86Machine *machine, uint64_t parts)
{
    const PrismCpu *cpu = machine->cpu;
    for (unsigned i = 0; parts & DUMP_REGISTERS && i < prism_y86_register_count(machine->dialect); i++)
        g_string_append_printf(machine->output, "%%%s: %08" PRIx64 "%c", prism_y86_register_name(machine->dialect, i),
                               cpu->general[i], i % 4 == 3 ? '\n' : ' ');
    if (parts & DUMP_PROCESSOR)
        g_string_append_printf(machine->output, "pc: %03" PRIx64 " ZF: %d SF: %d OF: %d\n", cpu->pc,
                               !!(cpu->flags & PRISM_FLAG_ZF), !!(cpu->flags & PRISM_FLAG_SF),
                               !!(cpu->flags & PRISM_FLAG_OF));
    for (uint64_t row = 0; parts & DUMP_MEMORY && row < machine->memory_size; row += 16) {
        uint32_t words[4];
        for (unsigned i = 0; i < 4; i++)
            words[i] = prism_y86_read_number(machine->memory + row + 4 * i, 4);
        if (words[0] | words[1] | words[2] | words[3])
            g_string_append_printf(machine->output, "%03" PRIx64 ": %08x %08x %08x %08x\n", row, words[0], words[1],
                                   words[2], words[3]);
    }
}

/* Returns the address of the instruction to follow. */
static uint64_t execute(PrismY86Machine *machine, const PrismY86Instruction *instruction)
{
    PrismCpu *cpu = machine->cpu;
    uint64_t *a = &cpu->general[instruction->a], *b = &cpu->general[instruction->b];
    uint64_t constant = wrap(machine, instruction->constant), next = cpu->pc + instruction->length;
    /* The slot of "no register" is never written, so it serves as a base of 0. */
    uint64_t address = wrap(machine, *b + constant);

    switch (instruction->operation) {
    case PRISM_Y86_HALT: machine->stat = PRISM_Y86_HLT; break;
    case PRISM_Y86_NOP: break;
    case PRISM_Y86_MOVE: *b = condition_holds(cpu->flags, instruction->ifun) ? *a : *b; break;
    case PRISM_Y86_SET: *b = constant; break;
    case PRISM_Y86_STORE: store(machine, address, *a, PRISM_WRITE_DATA); break;
    case PRISM_Y86_LOAD: load(machine, address, a); break;
    case PRISM_Y86_ARITHMETIC: compute(machine, instruction->ifun, *a, b); break;
    case PRISM_Y86_JUMP: return condition_holds(cpu->flags, instruction->ifun) ? constant : next;
    case PRISM_Y86_CALL: push(machine, next, PRISM_WRITE_RETURN_ADDRESS); return constant;
    case PRISM_Y86_RETURN:
        if (load(machine, cpu->general[PRISM_CPU_SP], &next))
            move_stack(machine, cpu->general[PRISM_CPU_SP] + machine->word_size);
        break;
    case PRISM_Y86_PUSH:
        push(machine, *a, instruction->a == PRISM_CPU_BP ? PRISM_WRITE_FRAME_POINTER : PRISM_WRITE_DATA);
        break;
    case PRISM_Y86_POP: pop(machine, cpu->general[PRISM_CPU_SP], instruction->a); break;
    case PRISM_Y86_ADD_CONSTANT: compute(machine, ADD, constant, b); break;
    case PRISM_Y86_LEAVE: pop(machine, cpu->general[PRISM_CPU_BP], PRISM_CPU_BP); break;
    case PRISM_Y86_DUMP: dump(machine, constant); break;
    }
    return next;
}

static bool fetch(PrismY86Machine *machine, PrismY86Instruction *instruction)
{
    uint64_t pc = machine->cpu->pc;
    if (pc < machine->memory_size)
        *instruction = prism_y86_decode(machine->memory + pc, machine->memory_size - pc, machine->dialect);
    if (pc >= machine->memory_size || instruction->validity == PRISM_Y86_CUT_SHORT)
        return fail(machine, PRISM_Y86_ADR,
                    g_strdup_printf(_("The instruction at 0x%llx lies outside memory, which ends at 0x%llx."),
                                    (unsigned long long)pc, (unsigned long long)machine->memory_size - 1));
    if (instruction->validity != PRISM_Y86_VALID)
        return fail(machine, PRISM_Y86_INS, prism_y86_describe_fault(instruction, machine->dialect));
    return true;
}

void prism_y86_step(PrismY86Machine *machine)
{
    PrismY86Instruction instruction = {0};
    if (!fetch(machine, &instruction))
        return;
    uint64_t next = execute(machine, &instruction);
    if (machine->stat == PRISM_Y86_AOK)
        machine->cpu->pc = next;
}
