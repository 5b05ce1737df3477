#include "libc/call.h"

#include "emulator/memory.h"
#include "runner.h"
#include "x87.h"

#include <errno.h>
#include <string.h>

#define VECTOR_ARGUMENTS 8

unsigned call_word_size(void)
{
    return request.mode / 8;
}

static bool is_64(void)
{
    return request.mode == PRISM_MODE_64;
}

void call_fail(PrismWireEnd end, uint64_t detail)
{
    runner_finish(end, detail, CALL_LIBRARY_ADDRESS);
}

static void take_from_stack(Call *call, void *value, size_t size)
{
    if (engine_read(call->stack, value, size) < size)
        call_fail(PRISM_END_READ, call->stack);
    call->stack += size + -size % call_word_size();
}

uint64_t call_word(Call *call)
{
    if (is_64() && call->generals_taken < PRISM_REGISTER_ARGUMENTS)
        return prism_cpu_register(call->before, prism_function_arguments[call->generals_taken++]);
    uint64_t value = 0;
    take_from_stack(call, &value, call_word_size());
    return value;
}

int64_t call_long(Call *call)
{
    return prism_signed_bytes(call_word(call), call_word_size());
}

uint64_t call_long_long(Call *call)
{
    uint64_t low = call_word(call);
    return is_64() ? low : low | call_word(call) << 32;
}

void *call_pointer(Call *call)
{
    return call_host(call_word(call));
}

static void take_floating(Call *call, void *value, size_t size)
{
    if (!is_64() || call->vectors_taken == VECTOR_ARGUMENTS)
        take_from_stack(call, value, size);
    else if (!call->lacks_vectors)
        memcpy(value, call->before->vectors[call->vectors_taken++], size);
}

double call_double(Call *call)
{
    double value = 0;
    take_floating(call, &value, sizeof value);
    return value;
}

float call_float(Call *call)
{
    float value = 0;
    take_floating(call, &value, sizeof value);
    return value;
}

long double call_long_double(Call *call)
{
    uint64_t value[2] = {0};
    call->stack += is_64() ? -call->stack % 16 : 0;
    take_from_stack(call, value, X87_SIZE);
    return x87_value(value);
}

void call_return(Call *call, uint64_t value)
{
    call->cpu->general[PRISM_CPU_AX] = prism_low_bytes(value, call_word_size());
}

void call_return_long_long(Call *call, uint64_t value)
{
    call_return(call, value);
    if (!is_64())
        call->cpu->general[PRISM_CPU_DX] = value >> 32;
}

void call_return_double(Call *call, double value)
{
    if (is_64())
        memcpy(call->cpu->vectors[0], &value, sizeof value);
    else
        x87_push(call->cpu, value);
}

void call_return_float(Call *call, float value)
{
    if (is_64())
        memcpy(call->cpu->vectors[0], &value, sizeof value);
    else
        x87_push(call->cpu, value);
}

void *call_host(uint64_t address)
{
    void *pointer = address ? memory_host(address) : NULL;
    if (address && !pointer)
        call_fail(PRISM_END_READ, address);
    return pointer;
}

uint64_t call_guest(const void *pointer)
{
    uint64_t address = 0;
    return memory_guest(pointer, &address) ? address : 0;
}

void call_store_word(void *to, uint64_t value)
{
    memcpy(to, &value, call_word_size());
}

uint64_t call_narrow(uint64_t value, bool is_signed)
{
    /* An unsigned conversion takes a minus sign too. */
    bool fits = is_signed ? (int64_t)value == (int32_t)value : value <= UINT32_MAX || -value <= UINT32_MAX;
    if (is_64() || fits)
        return value;
    errno = ERANGE;
    return !is_signed ? UINT32_MAX : (int64_t)value < 0 ? (uint64_t)INT32_MIN : INT32_MAX;
}
