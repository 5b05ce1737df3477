#include "state/register-views.h"

#include "run/steps/registers.h"
#include "state/rows.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const PrismHistory *history;
    unsigned step;
    PrismRadix radix;
    PrismCpu cpu, before;
} Viewer;

static char *describe_pointer(const Viewer *viewer, PrismRegister segment, uint64_t offset, uint64_t address)
{
    char *place = prism_words_place(viewer->history, viewer->step, address);
    if (viewer->history->word != 2)
        return place;
    g_autofree char *known = place;
    return g_strdup_printf("%04x:%04x = %05x%s%s", (unsigned)prism_cpu_register(&viewer->cpu, segment),
                           (unsigned)(offset & 0xffff), (unsigned)address, known ? ", " : "", known ? known : "");
}

/* A 32-bit write says that the low half is the number. */
static char *describe_number(const Viewer *viewer, PrismRegister reg)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    uint64_t value = prism_cpu_register(&viewer->cpu, reg);
    if (!value)
        return NULL;
    if (viewer->radix != PRISM_RADIX_HEX)
        return prism_words_number(value, info->size, PRISM_RADIX_HEX);
    if (info->size == 8 && value >> 31 == 1) {
        g_autofree char *half = prism_words_digits(value, 4, PRISM_RADIX_SIGNED);
        return g_strdup_printf("%s = %s", prism_registers[prism_general_register(4, info->number)].name, half);
    }
    /* Decimal is for counts. A larger number is easier to read in hex. */
    int64_t number = prism_signed_bytes(value, info->size);
    return number == (int32_t)number ? prism_words_digits(value, info->size, PRISM_RADIX_SIGNED) : NULL;
}

static char *describe_general(const Viewer *viewer, PrismRegister reg)
{
    unsigned number = prism_registers[reg].number;
    uint64_t address = rows_pointer(viewer->history, &viewer->cpu, number);
    PrismRegister segment =
        number == PRISM_CPU_SP || number == PRISM_CPU_BP ? PRISM_SS : viewer->history->segment_of[number];
    char *note = address ? describe_pointer(viewer, segment, viewer->cpu.general[number], address) : NULL;
    return note || number == PRISM_CPU_SP ? note : describe_number(viewer, reg);
}

/* Digits stand under those of the whole register. */
static char *list_parts(const Viewer *viewer, PrismRegister reg, const char *whole)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    GString *text = g_string_new(NULL);
    unsigned parts[4];
    unsigned count = 0;
    for (unsigned size = info->size / 2; size && !viewer->history->is_y86; size /= 2) {
        if (size == 1 && info->number < 4)
            parts[count++] = PRISM_AH + info->number;
        if (size > 1 || info->number < 4 || viewer->history->word == 8)
            parts[count++] = prism_general_register(size, info->number);
    }
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *digits = prism_words_digits(prism_cpu_register(&viewer->cpu, parts[i]),
                                                     prism_registers[parts[i]].size, viewer->radix);
        int indent = viewer->radix != PRISM_RADIX_HEX
                         ? 0
                         : (int)(strlen(whole) - strlen(digits)) - 2 * prism_register_is_high_byte(parts[i]);
        g_string_append_printf(text, "%s%-5s%*s%s", i ? "\n" : "", prism_registers[parts[i]].name, indent, "", digits);
    }
    return g_string_free(text, count == 0);
}

static void add_register(GArray *readings, const Viewer *viewer, PrismRegister reg)
{
    const PrismHistory *history = viewer->history;
    const PrismRegisterInfo *info = &prism_registers[reg];
    PrismRegisterView reading = {reg, info->name, .changed = prism_register_differs(&viewer->before, &viewer->cpu, reg),
                                 .is_used = true};
    uint64_t value = prism_cpu_register(&viewer->cpu, reg);
    if (info->group == PRISM_CLASS_GENERAL) {
        reading.digits = prism_words_digits(value, info->size, viewer->radix);
        reading.note = describe_general(viewer, reg);
        reading.parts = list_parts(viewer, reg, reading.digits);
        reading.is_used = history->used & prism_register_set(reg) || info->number == PRISM_CPU_SP ||
                          (info->number == PRISM_CPU_AX && history->outside_steps->len);
    } else if (info->group == PRISM_CLASS_SEGMENT) {
        reading.digits = prism_words_digits(value, info->size, viewer->radix);
        reading.note = g_strdup_printf("× 16 = %05x", (unsigned)value * 16);
    } else {
        reading.is_wide = true;
        reading.digits = prism_register_meaning(history->result, &viewer->cpu, reg);
        reading.parts = prism_register_digits(&viewer->cpu, reg);
        reading.is_used = *reading.parts || reading.changed || reg == PRISM_ST0;
    }
    reading.note = reading.note ? reading.note : g_strdup("");
    g_array_append_val(readings, reading);
}

static void add_instruction_pointer(GArray *readings, const Viewer *viewer)
{
    const PrismHistory *history = viewer->history;
    const PrismAct *act = history->steps[viewer->step].act;
    uint64_t pc = viewer->cpu.pc;
    char *note = describe_pointer(viewer, PRISM_CS, pc, prism_trace_next_address(history->trace, viewer->step));
    PrismRegisterView reading = {PRISM_NO_REGISTER,
                                 prism_run_pointer_name(history->result),
                                 prism_words_digits(pc, history->word, viewer->radix),
                                 note ? note : g_strdup(""),
                                 .changed =
                                     act && pc != viewer->before.pc && pc != viewer->before.pc + act->encoding.length,
                                 .is_used = true};
    g_array_append_val(readings, reading);
}

static void clear_reading(void *data)
{
    PrismRegisterView *reading = data;
    g_free(reading->digits);
    g_free(reading->note);
    g_free(reading->parts);
}

GArray *prism_registers_at(const PrismHistory *history, unsigned step, PrismRadix radix)
{
    /* As people list them, not as they are numbered. */
    static const uint8_t order[] = {
        PRISM_CPU_AX, PRISM_CPU_BX, PRISM_CPU_CX, PRISM_CPU_DX, PRISM_CPU_SI, PRISM_CPU_DI, 8,           9, 10,
        11,           12,           13,           14,           15,           PRISM_CPU_BP, PRISM_CPU_SP};
    GArray *readings = g_array_new(FALSE, FALSE, sizeof(PrismRegisterView));
    g_array_set_clear_func(readings, clear_reading);
    Viewer viewer = {history, prism_history_shown(history, step), radix};
    prism_trace_cpu(history->trace, viewer.step, &viewer.cpu);
    prism_trace_cpu(history->trace, MAX(step, 1) - 1, &viewer.before);
    add_instruction_pointer(readings, &viewer);
    for (size_t i = 0; i < sizeof order; i++) {
        for (unsigned size = 2; size <= 8; size *= 2) {
            if (prism_register_is_shown(history->result, prism_general_register(size, order[i])))
                add_register(readings, &viewer, prism_general_register(size, order[i]));
        }
    }
    for (unsigned reg = 0; reg < PRISM_REGISTER_LIMIT; reg++) {
        if (prism_registers[reg].group != PRISM_CLASS_GENERAL && prism_register_is_shown(history->result, reg))
            add_register(readings, &viewer, reg);
    }
    return readings;
}

unsigned prism_register_writer(const PrismHistory *history, unsigned step, PrismRegister reg)
{
    step = prism_history_shown(history, step);
    if (reg)
        return prism_history_register_writer(history, step, 0, reg);
    /* The instruction pointer comes from the last jump. */
    while (step && (!history->steps[step].act ||
                    prism_trace_next_address(history->trace, step) ==
                        prism_trace_next_address(history->trace, step - 1) + history->steps[step].act->encoding.length))
        step--;
    return step;
}
