/* The input and output of the SASM editor: its functions, and the routines behind our io.inc and io64.inc. */
#include "console.h"
#include "courses/courses.h"
#include "courses/tools.h"
#include "inspect.h"
#include "runner.h"

#include <inttypes.h>
#include <stdio.h>

/* A macro's argument: a register, memory or a number. It is the last operand of an instruction that follows the call
 * and is skipped, so the macro needs no register of its own, and the stack pointer can be named too. */
typedef struct {
    PrismOperand operand;
    uint64_t address;
} MacroArgument;

static MacroArgument take_argument(PrismCpu *cpu)
{
    Inspected carrier;
    inspect(cpu->pc, &carrier);
    if (!carrier.instruction.operand_count)
        runner_end(PRISM_END_BAD_ARGUMENT, cpu->pc);
    MacroArgument argument = {carrier.instruction.operands[carrier.instruction.operand_count - 1]};
    if (argument.operand.kind == PRISM_OPERAND_MEMORY)
        argument.address = inspect_operand_address(&carrier, &argument.operand, cpu);
    cpu->pc += carrier.encoding.length;
    return argument;
}

/* A register that is narrower than `size` is extended. */
static uint64_t take_value(PrismCpu *cpu, unsigned size, bool is_signed)
{
    MacroArgument argument = take_argument(cpu);
    uint64_t value = argument.operand.value;
    if (argument.operand.kind == PRISM_OPERAND_MEMORY) {
        value = tools_load(argument.address, size);
    } else if (argument.operand.kind == PRISM_OPERAND_REGISTER) {
        value = prism_cpu_register(cpu, argument.operand.reg);
        size = size < prism_registers[argument.operand.reg].size ? size : prism_registers[argument.operand.reg].size;
    }
    return is_signed ? (uint64_t)prism_signed_bytes(value, size) : prism_low_bytes(value, size);
}

static unsigned take_size(PrismCpu *cpu)
{
    uint64_t size = take_value(cpu, 4, false);
    return size >= 1 && size <= 8 ? size : 8;
}

static void give_value(PrismCpu *cpu, MacroArgument to, uint64_t value, unsigned size)
{
    if (to.operand.kind == PRISM_OPERAND_MEMORY)
        tools_store(to.address, value, size);
    else if (to.operand.kind == PRISM_OPERAND_REGISTER)
        tools_set(cpu, to.operand.reg, value);
}

static void macro_print_dec(PrismCpu *cpu)
{
    tools_print("%" PRId64, (int64_t)take_value(cpu, take_size(cpu), true));
}

static void macro_print_udec(PrismCpu *cpu)
{
    tools_print("%" PRIu64, take_value(cpu, take_size(cpu), false));
}

static void macro_print_hex(PrismCpu *cpu)
{
    tools_print("%" PRIx64, take_value(cpu, take_size(cpu), false));
}

static void macro_print_char(PrismCpu *cpu)
{
    console_put(take_value(cpu, 1, false));
}

static void macro_print_string(PrismCpu *cpu)
{
    tools_print_string(take_argument(cpu).address);
}

static uint64_t read_integer(int base)
{
    uint64_t value = 0;
    tools_read_integer(base, &value);
    return value;
}

static void get_number(PrismCpu *cpu, int base, bool is_signed)
{
    unsigned size = take_size(cpu);
    uint64_t value = read_integer(base);
    give_value(cpu, take_argument(cpu),
               is_signed ? (uint64_t)prism_signed_bytes(value, size) : prism_low_bytes(value, size), size);
}

static void macro_get_dec(PrismCpu *cpu)
{
    get_number(cpu, 10, true);
}

static void macro_get_udec(PrismCpu *cpu)
{
    get_number(cpu, 10, false);
}

static void macro_get_hex(PrismCpu *cpu)
{
    get_number(cpu, 16, false);
}

static void macro_get_char(PrismCpu *cpu)
{
    int byte = tools_read_character();
    give_value(cpu, take_argument(cpu), byte == EOF ? 0 : byte, 1);
}

/* As fgets. */
static void read_string(uint64_t address, int64_t size)
{
    int64_t length = 0;
    for (int byte = 0; length + 1 < size && byte != '\n' && (byte = tools_read_character()) != EOF;)
        tools_store(address + length++, byte, 1);
    if (length || size == 1)
        tools_store(address + length, 0, 1);
}

static void macro_get_string(PrismCpu *cpu)
{
    uint64_t address = take_argument(cpu).address;
    read_string(address, (int64_t)take_value(cpu, 4, false));
}

const Routine sasm_macros[] = {
    {"sasm_print_dec", macro_print_dec},       {"sasm_print_udec", macro_print_udec},
    {"sasm_print_hex", macro_print_hex},       {"sasm_print_char", macro_print_char},
    {"sasm_print_string", macro_print_string}, {"sasm_newline", tools_write_newline},
    {"sasm_get_dec", macro_get_dec},           {"sasm_get_udec", macro_get_udec},
    {"sasm_get_hex", macro_get_hex},           {"sasm_get_char", macro_get_char},
    {"sasm_get_string", macro_get_string},     {NULL},
};

static void get_dec(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_EAX, read_integer(10));
}

static void get_hex(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_EAX, read_integer(16));
}

static void get_string(PrismCpu *cpu)
{
    read_string(tools_get(cpu, PRISM_CPU_AX), (int32_t)tools_get(cpu, PRISM_CPU_DX));
}

static void print_hex(PrismCpu *cpu)
{
    tools_print("%x", tools_get(cpu, PRISM_CPU_AX));
}

const Routine sasm_functions[] = {
    {"io_get_dec", get_dec},
    {"io_get_udec", get_dec},
    {"io_get_hex", get_hex},
    {"io_get_char", tools_get_character},
    {"io_get_string", get_string},
    {"io_print_dec", tools_write_signed},
    {"io_print_udec", tools_write_unsigned},
    {"io_print_hex", print_hex},
    {"io_print_char", tools_write_character},
    {"io_print_string", tools_write_string},
    {"io_newline", tools_write_newline},
    {NULL},
};
