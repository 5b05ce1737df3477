/* Irvine32, of Kip Irvine's “Assembly Language for x86 Processors”: its routines for strings, time, chance and the
 * screen. Also ExitProcess. */
#include "console.h"
#include "courses/courses.h"
#include "courses/tools.h"
#include "runner.h"

#include <ctype.h>
#include <time.h>

#define MILLISECONDS_A_DAY 86400000

static uint32_t seed = 1;
static uint8_t colours = PRISM_PC_PLAIN;
static uint32_t delayed; /* milliseconds that the clock is put forward, in place of waiting */

static void exit_process(PrismCpu *cpu)
{
    runner_end(PRISM_END_EXITED,
               (int32_t)(request.mode == PRISM_MODE_64 ? cpu->general[PRISM_CPU_CX] : runner_pop(cpu)));
}

const Routine windows_functions[] = {{"ExitProcess", exit_process}, {NULL}};

static void random_32(PrismCpu *cpu)
{
    seed = seed * 0x343fd + 0x269ec3;
    tools_set(cpu, PRISM_EAX, seed >> 8 | seed << 24);
}

static void random_range(PrismCpu *cpu)
{
    uint32_t range = tools_get(cpu, PRISM_CPU_AX);
    if (!range)
        runner_end(PRISM_END_DIVIDE, 0);
    random_32(cpu);
    tools_set(cpu, PRISM_EAX, tools_get(cpu, PRISM_CPU_AX) % range);
}

static void randomize(PrismCpu *cpu)
{
    seed = (uint32_t)(request.started / 1000);
}

static void get_milliseconds(PrismCpu *cpu)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    tools_set(cpu, PRISM_EAX, (now.tv_sec * 1000 + now.tv_nsec / 1000000 + delayed) % MILLISECONDS_A_DAY);
}

static void delay(PrismCpu *cpu)
{
    delayed += tools_get(cpu, PRISM_CPU_AX);
}

static void do_nothing(PrismCpu *cpu)
{
}

static void clear_screen(PrismCpu *cpu)
{
    console_order(PRISM_ORDER_CLEAR, 0, 0);
}

static void go_to_xy(PrismCpu *cpu)
{
    console_order(PRISM_ORDER_MOVE, prism_cpu_register(cpu, PRISM_DL), prism_cpu_register(cpu, PRISM_DH));
}

static void set_text_colour(PrismCpu *cpu)
{
    colours = tools_get(cpu, PRISM_CPU_AX);
    console_order(PRISM_ORDER_COLOUR, colours, 0);
}

static void get_text_colour(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_AL, colours);
}

static void get_max_xy(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_DX, PRISM_PC_MOST_COLUMNS);
    tools_set(cpu, PRISM_AX, PRISM_PC_ROWS);
}

static void get_command_tail(PrismCpu *cpu)
{
    tools_store(tools_get(cpu, PRISM_CPU_DX), 0, 1);
    tools_set_flag(cpu, PRISM_FLAG_CF, true);
}

static void is_digit(PrismCpu *cpu)
{
    tools_set_flag(cpu, PRISM_FLAG_ZF, isdigit((uint8_t)tools_get(cpu, PRISM_CPU_AX)));
}

static void length_at_edx(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_EAX, tools_string_length(tools_get(cpu, PRISM_CPU_DX)));
}

static void string_length(PrismCpu *cpu)
{
    tools_set(cpu, PRISM_EAX, tools_string_length(runner_pop(cpu)));
}

static void string_copy(PrismCpu *cpu)
{
    uint64_t from = runner_pop(cpu);
    uint64_t to = runner_pop(cpu);
    for (uint64_t i = 0, length = tools_string_length(from); i <= length; i++)
        tools_store(to + i, tools_load(from + i, 1), 1);
}

static void string_compare(PrismCpu *cpu)
{
    uint64_t left = runner_pop(cpu);
    uint64_t right = runner_pop(cpu);
    for (; tools_load(left, 1) && tools_load(left, 1) == tools_load(right, 1); left++)
        right++;
    int difference = (int)tools_load(left, 1) - (int)tools_load(right, 1);
    tools_set_flag(cpu, PRISM_FLAG_ZF, difference == 0);
    tools_set_flag(cpu, PRISM_FLAG_CF | PRISM_FLAG_SF, difference < 0);
    tools_set_flag(cpu, PRISM_FLAG_OF, false);
}

static void string_trim(PrismCpu *cpu)
{
    uint64_t text = runner_pop(cpu);
    uint8_t unwanted = runner_pop(cpu);
    uint64_t length = tools_string_length(text);
    while (length && tools_load(text + length - 1, 1) == unwanted)
        length--;
    tools_store(text + length, 0, 1);
}

static void string_to_upper(PrismCpu *cpu)
{
    for (uint64_t at = runner_pop(cpu); tools_load(at, 1); at++)
        tools_store(at, toupper((int)tools_load(at, 1)), 1);
}

const Routine irvine_others[] = {
    {"Clrscr", clear_screen},
    {"Delay", delay},
    {"GetCommandTail", get_command_tail},
    {"GetMaxXY", get_max_xy},
    {"GetMseconds", get_milliseconds},
    {"GetTextColor", get_text_colour},
    {"Gotoxy", go_to_xy},
    {"IsDigit", is_digit},
    {"Random32", random_32},
    {"Randomize", randomize},
    {"RandomRange", random_range},
    {"ReadKeyFlush", do_nothing},
    {"SetTextColor", set_text_colour},
    {"Str_compare", string_compare},
    {"Str_copy", string_copy},
    {"Str_length", string_length},
    {"Str_trim", string_trim},
    {"Str_ucase", string_to_upper},
    {"StrLength", length_at_edx},
    {NULL},
};
