/* Runs 16-, 32- and 64-bit code on Unicorn. A hook sees every instruction before it runs, and every ending is
 * reported from inside a hook. */
#include "emulator/emulator.h"

#include "emulator/imports.h"
#include "emulator/memory.h"
#include "libc/libc.h"
#include "pc/pc.h"
#include "recorder.h"
#include "run/pc/layout.h"
#include "runner.h"
#include "sandbox.h"
#include "services/linux.h"
#include "services/runtime.h"

#include <sys/mman.h>

/* Where a function returns to that a library has called. */
#define CALLBACK_RETURN 0xf7fff000U
#define RED_ZONE 128

/* The processor's exception numbers. */
enum {
    DIVIDE_ERROR = 0,
    DEBUG = 1,
    BREAKPOINT = 3,
    INVALID_OPCODE = 6,
    X87_ERROR = 16,
    SIMD_ERROR = 19
};

static uc_engine *emulator;
static Inspected current;
static uint64_t left_for; /* the address outside the program for which Unicorn was stopped */
static uint64_t flags_on_leaving;
static uint64_t count_before;   /* of a repeated instruction, as its round began */
static bool is_division_caught; /* Unicorn was stopped before it, for the program's own handler */
static volatile sig_atomic_t interruption;

static uint64_t rounds_left(void)
{
    return inspect_repeats(&current)
               ? machine_register(prism_general_register(current.encoding.address_size, PRISM_CPU_CX))
               : 0;
}

/* Unicorn comes back to a repeated instruction once more, only to find the count at zero. It also starts an
 * instruction again that is about to write into the code which it has translated along with it. */
static bool is_revisit(uint64_t address)
{
    if (address != current.address || !current.encoding.length || current.meaning.flow != PRISM_FLOW_NEXT)
        return false;
    uint64_t count = rounds_left();
    return count == 0 || count == count_before;
}

/* Real mode has memory everywhere, and its zeros are valid instructions. */
static bool is_blank(uint64_t address)
{
    uint16_t code = 0;
    if (engine_read(address, &code, sizeof code) && code)
        return false;
    const PrismWireLoad *loads = runner_shared(request.loads.at);
    for (size_t i = 0; i < request.loads.count; i++) {
        if (address - loads[i].address < loads[i].length)
            return false;
    }
    return true;
}

/* The step so far took the program to `address`: end it there, or end the run. */
static void arrive(uint64_t address)
{
    machine_set_address(address);
    guard_after();
    floats_after(&current);
    if (request.mode == PRISM_MODE_16)
        pc_after(&current, address);
    PrismWireEnd end = runner_end_at(address, inspect_runs_on_to(&current, address));
    if (end || interruption)
        runner_finish(end ? end : (PrismWireEnd)interruption, 0, address);
    if (!(memory_rights(address) & PROT_EXEC) || (request.mode == PRISM_MODE_16 && is_blank(address)))
        runner_finish(PRISM_END_FETCH, 0, address);
    if (request.mode != PRISM_MODE_16 || address < PRISM_PC_ROM) /* the BIOS has no line to blame */
        report->last_address = address;
}

static void begin(uint64_t address)
{
    arrive(address);
    inspect(address, &current);
    count_before = rounds_left();
    if (recorder_is_on() && runner_is_listed(address, request.built_ins)) {
        recorder_watch_operands(&current, machine_general());
    } else if (recorder_is_on()) {
        const PrismCpu *cpu = engine_cpu();
        recorder_end_step(cpu);
        recorder_begin_step(&current, cpu);
        if (!recorder_is_on())
            runner_resume_clock();
    }
    is_division_caught = request.mode == PRISM_MODE_16 && !pc_before(&current);
    if (is_division_caught) {
        flags_on_leaving = machine_flags();
        uc_emu_stop(emulator);
    }
    guard_before(&current);
    floats_before(&current);
    if (current.meaning.flow == PRISM_FLOW_HALT) {
        machine_set_address(address + current.encoding.length);
        runner_finish(PRISM_END_HALTED, 0, address);
    }
}

/* Libraries run between two stretches of emulation, so that they can start another for a callback. */
static bool leaves_for(uint64_t address)
{
    if (!imports_include(address) && address != CALLBACK_RETURN &&
        (address != request.return_address || !runtime_has_finalisers()))
        return false;
    guard_after();
    floats_after(&current);
    left_for = address;
    flags_on_leaving = machine_flags();
    return true;
}

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *data)
{
    if (leaves_for(address))
        uc_emu_stop(unicorn);
    else if (!is_revisit(address))
        begin(address);
}

static void serve_interrupt(unsigned number)
{
    if (number == LINUX_INTERRUPT)
        machine_set_register(prism_general_register(request.mode / 8, PRISM_CPU_AX),
                             linux_interrupt(machine_general()->general));
    else
        runner_end(PRISM_END_INTERRUPT, number);
}

static void on_interrupt(uc_engine *unicorn, uint32_t number, void *data)
{
    if (request.mode == PRISM_MODE_16 && pc_interrupt(number, &current))
        return;
    bool is_asked_for = current.instruction.mnemonic == PRISM_INT && current.instruction.operands[0].value == number;
    if (number == BREAKPOINT || (number == DEBUG && !is_asked_for))
        runner_finish(PRISM_END_TRAP, 0, current.address);
    if (is_asked_for)
        serve_interrupt(number);
    else if (number == DIVIDE_ERROR)
        runner_finish(PRISM_END_DIVIDE, 0, current.address);
    else if (number == X87_ERROR || number == SIMD_ERROR)
        runner_finish(PRISM_END_FLOATING_POINT, 0, current.address);
    else
        runner_finish(number == INVALID_OPCODE ? PRISM_END_INVALID : PRISM_END_PROTECTION, 0, current.address);
}

static void on_system_call(uc_engine *unicorn, void *data)
{
    if (request.mode != PRISM_MODE_64)
        runner_end(PRISM_END_NOT_EMULATED, 0);
    machine_set_register(PRISM_RCX, current.address + current.encoding.length);
    machine_set_register(PRISM_R11, machine_flags());
    machine_set_register(PRISM_RAX, linux_system_call(machine_general()->general));
}

static bool on_bad_access(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size, int64_t value, void *data)
{
    if (type == UC_MEM_FETCH_UNMAPPED || type == UC_MEM_FETCH_PROT) {
        if (leaves_for(address))
            return false;
        arrive(address);
        runner_finish(PRISM_END_FETCH, 0, address);
    }
    bool is_write = type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT;
    runner_finish(is_write ? PRISM_END_WRITE : PRISM_END_READ, address, current.address);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    if (signal != SIGTERM && signal != SIGALRM)
        libc_blame(signal, info);
    if (signal == SIGTERM)
        interruption = PRISM_END_STOPPED;
    else if (signal == SIGALRM && runner_out_of_time())
        interruption = PRISM_END_TIMEOUT;
    else if (signal == SIGFPE) /* Unicorn leaves the smallest number divided by -1 to the host */
        runner_finish(PRISM_END_DIVIDE, 0, current.address);
    else if (signal != SIGALRM) /* Unicorn itself has failed */
        runner_finish(PRISM_END_NOT_EMULATED, 0, current.address);
}

static void add_hooks(uc_engine *unicorn)
{
    /* A range that ends before it begins stands for all addresses. */
    uc_hook hook;
    uc_hook_add(unicorn, &hook, UC_HOOK_CODE, (void *)on_instruction, NULL, 1, 0);
    uc_hook_add(unicorn, &hook, UC_HOOK_INTR, (void *)on_interrupt, NULL, 1, 0);
    uc_hook_add(unicorn, &hook, UC_HOOK_INSN, (void *)on_system_call, NULL, 1, 0, UC_X86_INS_SYSCALL);
    uc_hook_add(unicorn, &hook, UC_HOOK_MEM_INVALID, (void *)on_bad_access, NULL, 1, 0);
}

static uint64_t stopped_at(uc_engine *unicorn)
{
    uint64_t pc = 0;
    uc_reg_read(unicorn, request.mode == PRISM_MODE_64 ? UC_X86_REG_RIP : UC_X86_REG_EIP, &pc);
    return prism_cpu_linear(machine_general(), request.mode, PRISM_CS, pc);
}

/* Returns the address outside the program that it came to. */
static uint64_t emulate(uint64_t address)
{
    left_for = 0;
    uc_err error = uc_emu_start(emulator, address, 0, 0, 0);
    while (is_division_caught) {
        is_division_caught = false;
        machine_set_flag(UINT32_MAX, false);
        machine_set_flag(flags_on_leaving, true);
        pc_interrupt(DIVIDE_ERROR, &current);
        error = uc_emu_start(emulator, stopped_at(emulator), 0, 0, 0);
    }
    if (left_for)
        return left_for;
    if (error == UC_ERR_OK) /* it reached one of the guard's exits */
        begin(stopped_at(emulator));
    runner_finish(error == UC_ERR_INSN_INVALID ? PRISM_END_INVALID : PRISM_END_NOT_EMULATED, 0, current.address);
}

/* Returns when the program comes back to the library that called it. */
static void run_from(uint64_t address)
{
    while ((address = emulate(address)) != CALLBACK_RETURN) {
        PrismCpu cpu = *engine_cpu();
        cpu.flags = flags_on_leaving;
        recorder_watch_all(&cpu);
        if (address == request.return_address) {
            uint64_t last_address = report->last_address;
            runtime_finalise();
            report->last_address = last_address;
        } else {
            imports_call(address, &cpu);
            address = cpu.pc;
        }
        machine_load(&cpu);
    }
}

uint64_t engine_call(uint64_t function, uint64_t first, uint64_t second)
{
    size_t word = request.mode / 8;
    PrismCpu cpu = *engine_cpu();
    uint64_t library_return = report->library_return;
    uint64_t stack = cpu.general[PRISM_CPU_SP];
    const uint64_t frame[] = {CALLBACK_RETURN, first, second};
    cpu.general[PRISM_CPU_SP] = (stack - RED_ZONE) / 16 * 16 - word;
    for (size_t i = 0; i < (word == 8 ? 1 : 3); i++)
        engine_write(cpu.general[PRISM_CPU_SP] + i * word, &frame[i], word);
    cpu.general[PRISM_CPU_DI] = first;
    cpu.general[PRISM_CPU_SI] = second;
    machine_load(&cpu);

    report->library_return = 0;
    uc_mem_map(emulator, CALLBACK_RETURN, RUNNER_PAGE_SIZE, UC_PROT_EXEC); /* fails from the second time on */
    run_from(function);
    report->library_return = library_return;
    machine_set_register(prism_general_register(word, PRISM_CPU_SP), stack);
    recorder_watch_all(machine_general());
    return machine_register(prism_general_register(word, PRISM_CPU_AX));
}

int main(void)
{
    runner_start();
    emulator = machine_create();
    add_hooks(emulator);
    guard_avoid_aborts(emulator);
    imports_link();
    floats_prepare();
    recorder_prepare();
    if (request.mode == PRISM_MODE_16)
        pc_prepare(emulator);
    sandbox_enter(on_signal);

    if (request.constructors.count) {
        runtime_construct();
        machine_load(&request.cpu);
    }
    run_from(prism_cpu_linear(&request.cpu, request.mode, PRISM_CS, request.cpu.pc));
    runner_finish(PRISM_END_FETCH, 0, CALLBACK_RETURN);
}
