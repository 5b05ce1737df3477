#include "libc/libc.h"

#include "emulator/memory.h"
#include "libc/data.h"
#include "libc/functions.h"
#include "runner.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <string.h>

/* Integers and floating-point numbers go in registers of their own, so these types serve for every signature. */
#define REAL_PARAMETERS uint64_t, uint64_t, uint64_t, uint64_t, double, double
#define REAL_ARGUMENTS(a) (a).words[0], (a).words[1], (a).words[2], (a).words[3], (a).numbers[0], (a).numbers[1]

typedef struct {
    uint64_t words[4];
    double numbers[2];
    char *end;
    void *end_target;
} LibcArguments;

bool libc_find(const char *name, LibcFunction *function)
{
    data_get();
    void *maths = dlopen(LIBM_SO, RTLD_NOW); /* a search goes on into the C library, which it needs */
    function->entry = functions_find(name);
    /* Where a long has 32 bits, atoi too stops at the largest. */
    bool is_atol = request.mode == PRISM_MODE_32 && strcmp(name, "atoi") == 0;
    function->real = maths && strcmp(name, "errno") != 0 ? dlsym(maths, is_atol ? "atol" : name) : NULL;
    return function->real || (function->entry && function->entry->serve);
}

bool libc_set_variable(const char *name, uint64_t address)
{
    static const char *const streams[] = {"stdin", "stdout", "stderr"};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        if (strcmp(name, streams[i]) == 0)
            return engine_write(address, &(uint64_t){call_guest(&data_get()->streams[i])}, call_word_size());
    }
    return false;
}

static void take_arguments(Call *call, const char *kinds, LibcArguments *arguments)
{
    uint64_t *word = arguments->words;
    double *number = arguments->numbers;
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i':
        case 'l': *word++ = call_long(call); break;
        case 'z': *word++ = call_word(call); break;
        case 'q': *word++ = call_long_long(call); break;
        case 'p': *word++ = (uintptr_t)call_pointer(call); break;
        case 'f': *word++ = (uintptr_t)data_take_stream(call); break;
        case 'd': *number++ = call_double(call); break;
        case 's': memcpy(number++, &(float){call_float(call)}, sizeof(float)); break;
        default: arguments->end_target = call_pointer(call); *word++ = (uintptr_t)&arguments->end;
        }
    }
}

static void return_word(Call *call, char kind, uint64_t value)
{
    LibcData *data = data_get();
    switch (kind) {
    case 'v': break;
    case 'i': call_return(call, (uint32_t)value); break;
    case 'q': call_return_long_long(call, value); break;
    case 'p': call_return(call, call_guest((void *)value)); break;
    case 'L':
    case 'Z': call_return(call, call_narrow(value, kind == 'L')); break;
    case 't':
        snprintf(data->text, sizeof data->text, "%s", (char *)value);
        call_return(call, call_guest(data->text));
        break;
    default: call_return(call, value);
    }
}

static void pass_on(Call *call, const char *signature, void *real)
{
    LibcArguments taken = {0};
    take_arguments(call, signature + 2, &taken);
    if (signature[0] == 'd')
        call_return_double(call, ((double (*)(REAL_PARAMETERS))real)(REAL_ARGUMENTS(taken)));
    else if (signature[0] == 's')
        call_return_float(call, ((float (*)(REAL_PARAMETERS))real)(REAL_ARGUMENTS(taken)));
    else
        return_word(call, signature[0], ((uint64_t(*)(REAL_PARAMETERS))real)(REAL_ARGUMENTS(taken)));
    if (taken.end_target)
        call_store_word(taken.end_target, call_guest(taken.end));
}

/* The real library leaves values of its own in the registers that a function need not preserve. */
static void spoil_registers(PrismCpu *cpu)
{
    static const uint8_t spoilt[] = {
        PRISM_CPU_AX, PRISM_CPU_CX, PRISM_CPU_DX, PRISM_CPU_SI, PRISM_CPU_DI, 8, 9, 10, 11};
    bool is_64 = request.mode == PRISM_MODE_64;
    for (size_t i = 0; i < (is_64 ? sizeof spoilt : 3); i++)
        cpu->general[spoilt[i]] = CALL_LIBRARY_ADDRESS;
    if (is_64)
        memset(cpu->vectors, 0, 2 * sizeof cpu->vectors[0]);
}

static void check_alignment(const Call *call, bool saves_vectors)
{
    if (request.mode != PRISM_MODE_64 || call->stack % 16 == 0)
        return;
    if (!report->misaligned_return) {
        report->misaligned_return = report->library_return;
        report->misaligned_import = call->import;
    }
    if (saves_vectors)
        call_fail(PRISM_END_MISALIGNED_CALL, 0);
}

void libc_call(const LibcFunction *function, size_t import, PrismCpu *cpu)
{
    const LibcEntry *entry = function->entry;
    const PrismCpu before = *cpu;
    Call call = {&before, cpu, import, cpu->general[PRISM_CPU_SP] + call_word_size()};
    cpu->pc = runner_pop(cpu);
    report->library_return = cpu->pc;
    if (!entry)
        call_fail(PRISM_END_NO_FUNCTION, import);
    call.lacks_vectors = entry->is_variadic && (uint8_t)cpu->general[PRISM_CPU_AX] == 0;
    check_alignment(&call, entry->is_variadic && !call.lacks_vectors);
    spoil_registers(cpu);

    errno = data_get()->error_number;
    if (entry->serve)
        entry->serve(&call);
    else
        pass_on(&call, entry->signature, function->real);
    data_get()->error_number = errno;
    report->library_return = 0;
}

void libc_blame(int signal, const siginfo_t *info)
{
    if (!report->library_return)
        return;
    uint64_t address = (uintptr_t)info->si_addr;
    if (signal == SIGSEGV && (address < RUNNER_PAGE_SIZE || memory_guest(info->si_addr, &address)))
        call_fail(PRISM_END_READ, address);
    call_fail(PRISM_END_PROTECTION, 0);
}
