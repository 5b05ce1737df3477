#include "console.h"
#include "emulator.h"
#include "recorder.h"
#include "runner.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

enum {
    VIDEO = 0x10,
    KEYBOARD = 0x16,
    DOS_EXIT = 0x20,
    DOS = 0x21,
    LINUX_32 = 0x80
};
enum {
    DOS_INVALID_HANDLE = 6
};

static noreturn void refuse_service(unsigned number, uint64_t at)
{
    runner_finish(PRISM_END_NO_SERVICE, number << 8 | machine_register(PRISM_AH), at);
}

static uint64_t at_ds_dx(uint64_t plus)
{
    const PrismCpu *cpu = machine_general();
    return prism_cpu_linear(cpu, PRISM_MODE_16, PRISM_DS, prism_low_bytes(cpu->general[PRISM_CPU_DX] + plus, 2));
}

static uint8_t byte_at(uint64_t address)
{
    uint8_t byte = 0;
    engine_read(address, &byte, 1);
    return byte;
}

/* The Enter key gives a carriage return. DOS would wait for a key for ever, so the end of input ends the run. */
static uint8_t take_key(uint64_t at)
{
    int key = console_get();
    if (key < 0)
        runner_finish(PRISM_END_INPUT_OVER, 0, at);
    if (key == '\r' && console_peek() == '\n')
        console_get();
    return key == '\n' ? '\r' : key;
}

/* The buffer holds its capacity, then the count that was read, then the line and a carriage return. */
static void read_line(uint64_t at)
{
    uint8_t capacity = byte_at(at_ds_dx(0));
    if (capacity == 0)
        return;
    uint8_t line[257] = {0};
    uint8_t key = take_key(at);
    for (; key != '\r'; key = console_peek() < 0 ? '\r' : take_key(at)) {
        if (line[0] + 1 < capacity) {
            line[++line[0]] = key;
            console_put(key, at);
        }
    }
    line[line[0] + 1] = key;
    console_put(key, at);
    recorder_watch(at_ds_dx(1), line[0] + 2);
    engine_write(at_ds_dx(1), line, line[0] + 2);
}

static void print_string(uint64_t at)
{
    uint64_t length = 0;
    while (byte_at(at_ds_dx(length)) != '$') {
        if (++length > UINT16_MAX)
            runner_finish(PRISM_END_NO_DOLLAR, 0, at);
    }
    for (uint64_t i = 0; i < length; i++)
        console_put(byte_at(at_ds_dx(i)), at);
    machine_set_register(PRISM_AL, '$');
}

static void answer_transfer(int64_t count)
{
    machine_set_register(PRISM_AX, count < 0 ? DOS_INVALID_HANDLE : count);
    machine_set_flag(PRISM_FLAG_CF, count < 0);
}

static void direct_console(uint64_t at)
{
    uint8_t dl = machine_register(PRISM_DL);
    if (dl != 0xff) {
        console_put(dl, at);
        machine_set_register(PRISM_AL, dl);
        return;
    }
    bool none = console_peek() < 0;
    machine_set_register(PRISM_AL, none ? 0 : take_key(at));
    machine_set_flag(PRISM_FLAG_ZF, none);
}

static void serve_dos(uint64_t at)
{
    switch (machine_register(PRISM_AH)) {
    case 0x00: runner_finish(PRISM_END_EXITED, 0, at);
    case 0x4c: runner_finish(PRISM_END_EXITED, machine_register(PRISM_AL), at);
    case 0x01:
        machine_set_register(PRISM_AL, take_key(at));
        console_put(machine_register(PRISM_AL), at);
        break;
    case 0x02:
        console_put(machine_register(PRISM_DL), at);
        machine_set_register(PRISM_AL, machine_register(PRISM_DL));
        break;
    case 0x06: direct_console(at); break;
    case 0x07:
    case 0x08: machine_set_register(PRISM_AL, take_key(at)); break;
    case 0x09: print_string(at); break;
    case 0x0a: read_line(at); break;
    case 0x0b: machine_set_register(PRISM_AL, console_peek() < 0 ? 0 : 0xff); break;
    case 0x3f:
        answer_transfer(console_read(machine_register(PRISM_BX), at_ds_dx(0), machine_register(PRISM_CX)));
        break;
    case 0x40:
        answer_transfer(console_write(machine_register(PRISM_BX), at_ds_dx(0), machine_register(PRISM_CX), at));
        break;
    default: refuse_service(DOS, at);
    }
}

/* The output is a stream of text, so calls that only set up the screen or move the cursor do nothing. */
static void serve_video(uint64_t at)
{
    uint8_t al = machine_register(PRISM_AL);
    switch (machine_register(PRISM_AH)) {
    case 0x00:
        if (al > 3 && al != 7) /* a graphics mode */
            refuse_service(VIDEO, at);
        break;
    case 0x01:
    case 0x02:
    case 0x06: break;
    case 0x09:
    case 0x0a:
        for (uint64_t count = machine_register(PRISM_CX); count; count--)
            console_put(al, at);
        break;
    case 0x0e: console_put(al, at); break;
    case 0x13: {
        uint64_t text = prism_cpu_linear(machine_general(), PRISM_MODE_16, PRISM_ES, machine_register(PRISM_BP));
        unsigned stride = al & 2 ? 2 : 1; /* each character may be followed by its colour */
        for (uint64_t i = 0, count = machine_register(PRISM_CX); i < count; i++)
            console_put(byte_at(text + i * stride), at);
        break;
    }
    default: refuse_service(VIDEO, at);
    }
}

static void serve_keyboard(uint64_t at)
{
    unsigned function = machine_register(PRISM_AH) & ~0x10U; /* the extended keyboard's are the same here */
    int waiting = console_peek();
    if (function == 0) {
        machine_set_register(PRISM_AX, take_key(at));
    } else if (function == 1) {
        machine_set_flag(PRISM_FLAG_ZF, waiting < 0);
        if (waiting >= 0)
            machine_set_register(PRISM_AX, waiting == '\n' ? '\r' : waiting);
    } else {
        refuse_service(KEYBOARD, at);
    }
}

static int64_t store_time(uint64_t address, clockid_t clock, unsigned words)
{
    struct timespec now;
    if (clock < 0 || clock > CLOCK_BOOTTIME || clock_gettime(clock, &now) != 0)
        return -EINVAL;
    const int64_t parts[] = {now.tv_sec, now.tv_nsec};
    size_t size = request.mode / 8;
    recorder_watch(address, words * size);
    for (unsigned i = 0; i < words; i++) {
        if (engine_write(address + i * size, &parts[i], size) < size)
            return -EFAULT;
    }
    return now.tv_sec;
}

/* Takes x86-64's numbers. Returns false for a call that it does not serve. */
static bool serve_linux(uint64_t number, const uint64_t arguments[3], uint64_t at)
{
    int64_t answer = 0;
    if (number == LINUX_GETPID) {
        answer = getpid();
    } else if (number == LINUX_TIME) {
        answer = store_time(arguments[0], CLOCK_REALTIME, arguments[0] != 0);
    } else if (number == LINUX_CLOCK_GETTIME) {
        answer = store_time(arguments[1], (clockid_t)arguments[0], 2);
        answer = answer < 0 ? answer : 0;
    } else if (!console_system_call(number, arguments, at, &answer)) {
        return false;
    }
    machine_set_register(prism_general_register(request.mode / 8, PRISM_CPU_AX), answer);
    return true;
}

static void serve_linux_32(uint64_t at)
{
    static const struct {
        uint32_t number;
        uint32_t as_64;
    } calls[] = {{1, LINUX_EXIT},    {3, LINUX_READ},         {4, LINUX_WRITE},          {13, LINUX_TIME},
                 {20, LINUX_GETPID}, {252, LINUX_EXIT_GROUP}, {265, LINUX_CLOCK_GETTIME}};
    uint64_t number = machine_register(PRISM_EAX);
    const uint64_t arguments[] = {machine_register(PRISM_EBX), machine_register(PRISM_ECX),
                                  machine_register(PRISM_EDX)};
    for (size_t i = 0; request.mode == PRISM_MODE_32 && i < sizeof calls / sizeof *calls; i++) {
        if (calls[i].number == number && serve_linux(calls[i].as_64, arguments, at))
            return;
    }
    runner_finish(PRISM_END_SYSTEM_CALL_32, number, at);
}

void services_system_call(uint64_t at)
{
    if (request.mode != PRISM_MODE_64)
        runner_finish(PRISM_END_NOT_EMULATED, 0, at);
    uint64_t number = machine_register(PRISM_EAX);
    const uint64_t arguments[] = {machine_register(PRISM_RDI), machine_register(PRISM_RSI),
                                  machine_register(PRISM_RDX)};
    if (!serve_linux(number, arguments, at))
        runner_finish(PRISM_END_SYSTEM_CALL, number, at);
}

void services_interrupt(unsigned number, uint64_t at)
{
    if (request.mode != PRISM_MODE_16 && number == LINUX_32)
        serve_linux_32(at);
    else if (request.mode != PRISM_MODE_16)
        runner_finish(PRISM_END_INTERRUPT, number, at);
    else if (number == DOS)
        serve_dos(at);
    else if (number == VIDEO)
        serve_video(at);
    else if (number == KEYBOARD)
        serve_keyboard(at);
    else if (number == DOS_EXIT)
        runner_finish(PRISM_END_EXITED, 0, at);
    else
        refuse_service(number, at);
}
