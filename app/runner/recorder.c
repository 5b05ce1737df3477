#include "recorder.h"

#include "effects/effects.h"
#include "runner.h"

#include <string.h>
#include <sys/mman.h>

#define MAX_WATCHES (PRISM_MAX_MAPS + 10)
#define LIBRARY_STACK (32U << 10) /* how far below the stack pointer the C library is taken to write */
#define ENTER_STACK (33 * 8)      /* enter copies up to 32 frame pointers */
#define HEAP_REACH 4096U          /* how far from a pointer that it is given the library is taken to write */
#define LONGEST_HEAP_REACH (512U << 10)

/* These keep many library calls beside much data from taking minutes. */
#define COPY_BYTES_PER_STEP UINT64_C(16384)
#define COPY_SPARE_BYTES (32U << 20)

typedef enum {
    WATCH_BYTES,   /* those that change are logged */
    WATCH_OPERAND, /* if any byte changes, all are logged */
    WATCH_STORE,   /* all are logged, since storing what was there is a write too */
    WATCH_HEAP,    /* the words that change are logged */
    WATCH_QUIETLY,
} WatchKind;

typedef struct {
    uint64_t address;
    size_t length;
    const uint8_t *before;
    WatchKind kind;
} Watch;

static struct {
    bool is_on;
    bool in_step;
    bool watches_all;
    uint32_t steps;
    uint64_t *log;
    size_t length;
    PrismCpu cpu; /* as last logged */

    PrismMeaning meaning;
    bool writes_anywhere; /* the operands do not tell which bytes */
    bool saves_frame_pointer;
    uint8_t *copies;
    size_t copies_size;
    size_t copies_used;
    uint64_t copied;
    Watch watches[MAX_WATCHES];
    size_t watch_count;
} recorder;

void recorder_prepare(void)
{
    /* Room for everything before a step, and once more for after it. */
    const PrismWireMap *maps = runner_shared(request.maps.at);
    recorder.copies_size = 1U << 20;
    for (size_t i = 0; i < request.maps.count; i++)
        recorder.copies_size += maps[i].writable ? maps[i].size : 0;
    recorder.copies = mmap(NULL, 2 * recorder.copies_size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (recorder.copies == MAP_FAILED)
        runner_refuse(PRISM_END_NO_MEMORY, 0);
    recorder.log = runner_shared(request.log.at);
    recorder.is_on = true;
    recorder.in_step = true;
}

bool recorder_is_on(void)
{
    return recorder.is_on;
}

uint32_t recorder_step(void)
{
    return recorder.is_on ? recorder.steps : UINT32_MAX;
}

static uint64_t stack_top(const PrismCpu *cpu)
{
    uint64_t pointer = prism_low_bytes(cpu->general[PRISM_CPU_SP], request.mode / 8);
    return prism_cpu_linear(cpu, request.mode, PRISM_SS, pointer);
}

static void watch(uint64_t address, size_t length, WatchKind kind)
{
    if (!recorder.in_step || recorder.watches_all || recorder.watch_count == MAX_WATCHES ||
        length > recorder.copies_size - recorder.copies_used)
        return;
    uint8_t *copy = recorder.copies + recorder.copies_used;
    length = engine_read(address, copy, length);
    recorder.watches[recorder.watch_count++] = (Watch){address, length, copy, kind};
    recorder.copies_used += length;
    recorder.copied += length;
}

void recorder_watch(uint64_t address, size_t length)
{
    watch(address, length, WATCH_BYTES);
}

void recorder_watch_quietly(uint64_t address, size_t length)
{
    for (const Watch *known = recorder.watches; known < recorder.watches + recorder.watch_count; known++) {
        if (address >= known->address && address + length <= known->address + known->length)
            return;
    }
    watch(address, length, WATCH_QUIETLY);
}

/* After its destination, memset has a length, fgets a size, and qsort a count and a size. */
static size_t destination_reach(const PrismCpu *cpu)
{
    uint64_t second = cpu->general[PRISM_CPU_SI];
    uint64_t third = cpu->general[PRISM_CPU_DX];
    const uint64_t lengths[] = {second, third, (second | third) >> 32 ? 0 : second * third};
    size_t reach = HEAP_REACH;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        if (lengths[i] > reach && lengths[i] <= LONGEST_HEAP_REACH)
            reach = lengths[i];
    }
    return reach + 16; /* in whole words, from a pointer that may be in the middle of one */
}

void recorder_watch_all(const PrismCpu *cpu)
{
    const PrismWireMap *maps = runner_shared(request.maps.at);
    for (size_t i = 0; i < request.maps.count; i++) {
        uint64_t unused = stack_top(cpu) - LIBRARY_STACK - maps[i].address;
        uint64_t skipped = maps[i].is_stack && unused < maps[i].size ? unused : 0;
        if (maps[i].writable)
            watch(maps[i].address + skipped, maps[i].size - skipped, WATCH_BYTES);
    }
    /* The library's heap is in no map, but it reaches a block of the program's only through an argument. */
    for (size_t i = 0; i < PRISM_REGISTER_ARGUMENTS && request.mode == PRISM_MODE_64; i++) {
        uint64_t pointer = prism_cpu_register(cpu, prism_function_arguments[i]) & ~UINT64_C(7);
        if (pointer >> 32 && !(pointer >> 47) && !runner_map_at(pointer))
            watch(pointer, i == 0 ? destination_reach(cpu) : HEAP_REACH, WATCH_HEAP);
    }
    recorder.watches_all = true;
}

static void watch_operand(const Inspected *next, unsigned operand, const PrismCpu *cpu)
{
    const PrismOperand *memory = &next->instruction.operands[operand];
    bool is_sure = !(next->meaning.access[operand] & PRISM_ACCESS_MAYBE) && !next->instruction.mask &&
                   (!prism_repeats(&next->instruction, next->encoding.form) ||
                    prism_low_bytes(cpu->general[PRISM_CPU_CX], next->encoding.address_size));
    /* bts and its kin reach past their operand by the bit's number. */
    const PrismOperand *second = &next->instruction.operands[1];
    int64_t reach = 0;
    if (next->meaning.traits & PRISM_DOES_BIT_STRING && second->kind == PRISM_OPERAND_REGISTER)
        reach = prism_signed_bytes(prism_cpu_register(cpu, second->reg), memory->size) >> 3 & -(int64_t)memory->size;

    if (!memory->size || next->encoding.form->vector_index)
        recorder_watch_all(cpu);
    else
        watch(inspect_operand_address(next, memory, cpu) + reach, memory->size, is_sure ? WATCH_STORE : WATCH_OPERAND);
}

void recorder_watch_operands(const Inspected *next, const PrismCpu *cpu)
{
    const PrismOperand *operands = next->instruction.operands;
    for (unsigned i = 0; i < next->instruction.operand_count; i++) {
        if (operands[i].kind == PRISM_OPERAND_MEMORY && next->meaning.access[i] & PRISM_ACCESS_WRITE)
            watch_operand(next, i, cpu);
    }
}

void recorder_begin_step(const Inspected *next, const PrismCpu *cpu)
{
    recorder.is_on &= recorder.steps <= request.record_limit &&
                      recorder.copied < request.record_limit * COPY_BYTES_PER_STEP + COPY_SPARE_BYTES;
    if (!recorder.is_on)
        return;
    const PrismOperand *operands = next->instruction.operands;
    recorder.in_step = true;
    const PrismMeaning *meaning = &next->meaning;
    recorder.meaning = *meaning;
    recorder.saves_frame_pointer = next->instruction.operand_count && operands[0].kind == PRISM_OPERAND_REGISTER &&
                                   operands[0].reg == prism_general_register(request.mode / 8, PRISM_CPU_BP);

    if (meaning->memory & PRISM_ACCESS_WRITE && !(meaning->traits & PRISM_DOES_PUSHES))
        recorder_watch_all(cpu);
    if (meaning->traits & PRISM_DOES_FRAME && meaning->traits & PRISM_DOES_PUSHES)
        recorder_watch(stack_top(cpu) - ENTER_STACK, ENTER_STACK - request.mode / 8);
    recorder_watch_operands(next, cpu);
    recorder.writes_anywhere = recorder.watches_all;
}

/* Returns NULL, and ends the recording, if the log is full. */
static uint64_t *reserve(size_t words)
{
    recorder.is_on &= words <= request.log.count - recorder.length;
    if (!recorder.is_on)
        return NULL;
    recorder.length += words;
    return recorder.log + recorder.length - words;
}

static void log_write(uint64_t address, size_t length, PrismWriteRole role)
{
    uint64_t *entry = reserve(2 + (length + 7) / 8);
    if (!entry)
        return;
    entry[0] = prism_log_entry(PRISM_LOG_WRITE, role, length);
    entry[1] = address;
    if (engine_read(address, entry + 2, length) < length)
        recorder.length = entry - recorder.log;
}

/* Logs each run of changed bytes; runs a few bytes apart count as one. Bytes below `live_from` are leftovers. */
static void log_differences(const Watch *watched, const uint8_t *after, size_t length, uint64_t live_from)
{
    for (size_t at = 0; at < length; at++) {
        while (length - at > 256 && memcmp(watched->before + at, after + at, 256) == 0)
            at += 256;
        while (at < length && watched->before[at] == after[at])
            at++;
        if (at == length)
            break;
        bool is_live = watched->address + at >= live_from;
        size_t start = at;
        size_t gap = is_live ? 4 : 32;
        for (size_t k = at + 1; k < length && k <= at + gap && is_live == (watched->address + k >= live_from); k++)
            at = watched->before[k] != after[k] ? k : at;
        log_write(watched->address + start, at + 1 - start, is_live ? PRISM_WRITE_DATA : PRISM_WRITE_LEFTOVER);
    }
}

static void log_words(const Watch *watched, const uint8_t *after, size_t length)
{
    for (size_t at = 0; at + 8 <= length; at += 8) {
        if (memcmp(watched->before + at, after + at, 8) != 0)
            log_write(watched->address + at, 8, PRISM_WRITE_ON_HEAP);
    }
}

static void log_watches(const PrismCpu *cpu)
{
    /* An instruction that faults stays where it is, and one that repeats counts down. */
    bool has_run = cpu->pc != recorder.cpu.pc || cpu->general[PRISM_CPU_CX] != recorder.cpu.general[PRISM_CPU_CX];
    uint8_t *after = recorder.copies + recorder.copies_size;
    for (size_t i = 0; i < recorder.watch_count; i++) {
        const Watch *watched = &recorder.watches[i];
        size_t length = engine_read(watched->address, after, watched->length);
        if (!(watched->kind == WATCH_STORE && has_run && length) && memcmp(watched->before, after, length) == 0)
            continue;
        const PrismWireMap *map = runner_map_at(watched->address);
        bool in_library = recorder.watches_all && !recorder.writes_anywhere;
        if (watched->kind == WATCH_HEAP)
            log_words(watched, after, length);
        else if (watched->kind == WATCH_OPERAND || watched->kind == WATCH_STORE)
            log_write(watched->address, length, PRISM_WRITE_DATA);
        else if (watched->kind == WATCH_QUIETLY)
            log_differences(watched, after, length, UINT64_MAX);
        else
            log_differences(watched, after, length, in_library && map && map->is_stack ? stack_top(cpu) : 0);
    }
}

/* What is pushed is logged even if the slot held it already, and what is popped loses its role. */
static void log_stack(const PrismCpu *cpu)
{
    unsigned slot = request.mode / 8;
    uint64_t before = stack_top(&recorder.cpu);
    uint64_t after = stack_top(cpu);
    uint64_t pushed = prism_low_bytes(before - after, slot);
    uint32_t traits = recorder.meaning.traits;
    if (!(traits & (PRISM_DOES_PUSHES | PRISM_DOES_POPS)))
        return;
    if (traits & PRISM_DOES_POPS) {
        if (after > before)
            log_write(traits & PRISM_DOES_FRAME ? after - slot : before, slot, PRISM_WRITE_LEFTOVER);
    } else if (recorder.meaning.flow == PRISM_FLOW_CALL) {
        if (pushed && pushed <= 16)
            log_write(after, pushed, PRISM_WRITE_RETURN_ADDRESS);
        else /* the C library has returned already */
            log_write(before - slot, slot, PRISM_WRITE_LEFTOVER);
    } else if (pushed && traits & PRISM_DOES_FRAME) {
        log_write(before - slot, slot, PRISM_WRITE_FRAME_POINTER);
    } else if (pushed && pushed <= 32) {
        log_write(after, pushed, recorder.saves_frame_pointer ? PRISM_WRITE_FRAME_POINTER : PRISM_WRITE_DATA);
    }
}

static void log_registers(const PrismCpu *cpu)
{
    const uint64_t *now = (const uint64_t *)cpu;
    uint64_t *logged = (uint64_t *)&recorder.cpu;
    for (size_t i = 0; i < PRISM_CPU_WORDS; i++) {
        uint64_t *entry = now[i] != logged[i] ? reserve(2) : NULL;
        if (entry) {
            entry[0] = prism_log_entry(PRISM_LOG_REGISTER, 0, i);
            entry[1] = logged[i] = now[i];
        }
    }
}

void recorder_end_step(const PrismCpu *cpu)
{
    if (!recorder.in_step)
        return;
    log_watches(cpu);
    log_stack(cpu);
    log_registers(cpu);
    uint64_t *entry = reserve(1);
    if (entry) {
        *entry = prism_log_entry(PRISM_LOG_STEP, 0, runner_console()->output_length);
        report->log_length = recorder.length;
        recorder.steps++;
    }
    recorder_drop_step();
}

void recorder_drop_step(void)
{
    recorder.in_step = false;
    recorder.watches_all = false;
    recorder.watch_count = 0;
    recorder.copies_used = 0;
}
