#include "state/frames.h"

#include "state/words.h"

#include <glib/gi18n-lib.h>

#define RED_ZONE 128
#define HOME_SPACE 32
#define INNER_FRAMES 12
#define FRAMES_UNFOLDED 24
#define FEWEST_IDLE_FOLDED 7
#define KEPT_IDLE 2
#define KEPT_64 (1U << PRISM_CPU_BX | 1U << PRISM_CPU_BP | 0xfU << 12)
#define KEPT_BY_WIN64 (1U << PRISM_CPU_SI | 1U << PRISM_CPU_DI | 0xffc0U << 16)

typedef struct {
    Rows *rows;
    const PrismHistory *history;
    const PrismActivation *activation;
    uint64_t low, high;
    uint64_t stack_pointer; /* as its own code last had it */
    bool has_frame_pointer;
} StackFrame;

char *prism_frame_arguments(const PrismHistory *history, const PrismActivation *activation)
{
    static const uint8_t others[] = {
        PRISM_CPU_AX, PRISM_CPU_BX, PRISM_CPU_CX, PRISM_CPU_DX, PRISM_CPU_SI, PRISM_CPU_DI, 8, 9};
    if (!activation->routine || !activation->return_size)
        return NULL;
    bool is_sysv = history->word == 8 && !history->is_win64;
    PrismCpu cpu;
    prism_trace_cpu(history->trace, activation->start, &cpu);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < (is_sysv ? PRISM_REGISTER_ARGUMENTS : sizeof others); i++) {
        PrismRegister reg =
            activation->routine->arguments[is_sysv ? prism_registers[prism_function_arguments[i]].number : others[i]];
        if (!reg)
            continue;
        uint64_t value = prism_cpu_register(&cpu, reg);
        unsigned size = prism_registers[reg].size;
        g_autofree char *place = prism_words_pointee(history, activation->start, value, size);
        g_autofree char *number = prism_words_number(value, size, size > 2 ? PRISM_RADIX_SIGNED : PRISM_RADIX_UNSIGNED);
        g_string_append_printf(text, "%s%s %s %s", text->len ? ", " : "", prism_registers[reg].name, place ? "→" : "=",
                               place ? place : number);
    }
    return g_string_free(text, text->len == 0);
}

/* Its arguments lie above the return address, as far as its code reaches or the run's own call put them. */
static uint64_t find_top(const PrismHistory *history, const PrismActivation *activation)
{
    uint64_t size = MAX(activation->return_size, activation->routine ? activation->routine->end : 0);
    const PrismActivation *caller = activation->caller;
    if (caller) {
        uint64_t limit =
            caller->frame_pointer > activation->base ? MIN(caller->frame_pointer, caller->base) : caller->base;
        if (history->is_win64 && activation->base + activation->return_size + HOME_SPACE <= limit)
            size = MAX(size, activation->return_size + HOME_SPACE);
        size += -size % history->word;
        return MAX(MIN(activation->base + size, limit), activation->base + activation->return_size);
    }
    uint64_t top = activation->base + (activation->return_size ? size + -size % history->word : 0);
    unsigned count = 0;
    const PrismWrite *writes = prism_trace_writes(history->trace, 0, &count);
    for (unsigned i = 0; i < count && activation->base == history->steps[0].activation->base; i++) {
        if (writes[i].role != PRISM_WRITE_DATA || !activation->return_size)
            top = MAX(top, writes[i].address + writes[i].length);
    }
    return top;
}

static const PrismReach *reach_at(const StackFrame *frame, uint64_t address)
{
    const PrismRoutine *routine = frame->activation->routine;
    int64_t offset = (int64_t)(address - frame->activation->base);
    return routine && offset >= INT32_MIN ? g_hash_table_lookup(routine->reaches, GINT_TO_POINTER(offset)) : NULL;
}

/* What an earlier call left behind, or what was popped, does not count. */
static unsigned find_writer(const StackFrame *frame, uint64_t address, unsigned size)
{
    const PrismActivation *activation = frame->activation;
    unsigned writer = prism_trace_last_write(frame->history->trace, frame->rows->step, address, size);
    if (writer == PRISM_NEVER || (address < activation->base && writer <= activation->start && activation->start))
        return PRISM_NEVER;
    const PrismActivation *author = frame->history->steps[MAX(writer, 1) - 1].activation;
    bool is_of_callee = author->depth > activation->depth && author->end <= frame->rows->step && address < author->base;
    for (unsigned i = 0; i < size && !is_of_callee; i++) {
        if (prism_trace_last_write(frame->history->trace, frame->rows->step, address + i, 1) == writer &&
            prism_trace_role(frame->history->trace, frame->rows->step, address + i) != PRISM_WRITE_LEFTOVER)
            return writer;
    }
    return PRISM_NEVER;
}

/* A slot is as wide as the code reads or writes it. What lies between fills up to the next word. */
static unsigned slot_size(const StackFrame *frame, uint64_t address)
{
    unsigned word = frame->history->word;
    uint64_t base = frame->activation->base;
    if (address - base < frame->activation->return_size)
        return word - (address - base) % word;
    uint64_t room = (address < base ? base : frame->high) - address;
    const PrismReach *reach = reach_at(frame, address);
    unsigned written =
        find_writer(frame, address, 1) == PRISM_NEVER ? 0 : rows_written_size(frame->rows, frame->rows->step, address);
    if (reach && reach->size <= 10)
        return MIN(reach->size, room);
    if (written)
        return MIN(written, room);
    unsigned size = 1;
    while (size < room && (address + size - base) % word && !reach_at(frame, address + size) &&
           (find_writer(frame, address + size, 1) == PRISM_NEVER ||
            !rows_written_size(frame->rows, frame->rows->step, address + size)))
        size++;
    return size;
}

static char *name_place(const StackFrame *frame, uint64_t address)
{
    const PrismReach *reach = reach_at(frame, address);
    bool is_by_frame_pointer = frame->has_frame_pointer && (!reach || reach->is_by_frame_pointer);
    const char *name =
        prism_run_register_name(frame->history->result, is_by_frame_pointer ? PRISM_CPU_BP : PRISM_CPU_SP);
    long long offset =
        (long long)(address - (is_by_frame_pointer ? frame->activation->frame_pointer : frame->stack_pointer));
    return offset ? g_strdup_printf("%s%s%lld", name, offset < 0 ? "−" : "+", ABS(offset)) : g_strdup(name);
}

static void describe_return(const StackFrame *frame, PrismMemoryRow *row)
{
    const PrismHistory *history = frame->history;
    const PrismActivation *activation = frame->activation;
    uint64_t pushed = 0;
    uint64_t value = 0;
    prism_history_read(history, activation->start, row->address, row->size, &pushed);
    prism_history_read(history, frame->rows->step, row->address, row->size, &value);
    unsigned index = (row->address - activation->base) / history->word;
    if (value != pushed) {
        g_autofree char *line = prism_history_name_step(history, row->writer);
        row->kind = PRISM_ROW_DAMAGED;
        row->label = g_strdup_printf(_("return address, overwritten by %s"), line);
    } else if (index) {
        row->label = g_strdup(index == 1 ? _("return segment") : _("saved flags"));
    } else {
        uint64_t code =
            history->word == 2 && activation->start
                ? PRISM_TRACE_WORD(history->trace, activation->start - 1, segments[PRISM_CS - PRISM_ES]) * 16
                : 0;
        g_autofree char *line = activation->caller ? prism_words_line_at(history, code + value) : NULL;
        row->value = line ? g_strdup_printf(_("to %s"), line) : g_strdup(_("to the caller"));
        row->label = g_strdup(_("return address"));
    }
    row->value = row->value ? row->value : prism_words_number(value, row->size, PRISM_RADIX_HEX);
}

/* It still had its caller's value, and the convention has it preserved. */
static bool is_saved(const StackFrame *frame, unsigned writer, PrismRegister reg)
{
    const PrismHistory *history = frame->history;
    const PrismActivation *activation = frame->activation;
    PrismRegisterSet set = prism_register_set(reg);
    bool is_kept = history->word == 8 && !history->is_y86
                       ? set & (KEPT_64 | (history->is_win64 ? KEPT_BY_WIN64 : 0))
                       : history->steps[writer].act->meaning->traits & PRISM_DOES_PUSHES;
    return is_kept && activation->return_size && history->steps[writer - 1].activation == activation &&
           !prism_history_register_writer(history, writer - 1, activation->start, reg);
}

static char *label_argument(const StackFrame *frame, const PrismMemoryRow *row)
{
    const PrismHistory *history = frame->history;
    const PrismActivation *activation = frame->activation;
    unsigned role = prism_trace_role(history->trace, activation->start, row->address);
    g_autofree char *origin = row->writer ? rows_origin(frame->rows, row->writer) : NULL;
    if (!activation->return_size)
        return origin ? g_steal_pointer(&origin) : g_strdup(_("from the system"));
    if (history->is_win64 && row->address < activation->base + activation->return_size + HOME_SPACE)
        return row->writer > activation->start ? g_strdup_printf(_("home space: %s"), origin)
                                               : g_strdup(_("home space"));
    if (role >= PRISM_WRITE_ARGUMENT)
        return g_strdup_printf(_("argument %u"), role - PRISM_WRITE_ARGUMENT + 1);
    if (!row->writer)
        return g_strdup(row->kind == PRISM_ROW_UNWRITTEN ? _("never written") : _("argument"));
    g_autofree char *line = prism_history_name_step(history, row->writer);
    return g_strdup_printf(_("argument, from %s"), line);
}

static char *label_local(const StackFrame *frame, const PrismMemoryRow *row)
{
    const PrismHistory *history = frame->history;
    const PrismActivation *activation = frame->activation;
    g_autofree char *label = NULL;
    if (row->writer) {
        PrismRegister source = rows_source(history, row->writer);
        if (source && is_saved(frame, row->writer, source))
            return g_strdup_printf(_("saved %s"), prism_registers[source].name);
        label = rows_origin(frame->rows, row->writer);
    } else {
        /* Of a library's writes, only those that change a byte are seen. */
        bool may_be_written = activation->routine && activation->routine->lends &&
                              prism_history_went_outside(history, activation->start, frame->rows->step);
        label = g_strdup(may_be_written ? _("unchanged") : _("never written"));
    }
    if (row->address >= frame->stack_pointer)
        return g_steal_pointer(&label);
    bool has_red_zone =
        history->word == 8 && !history->is_y86 && !history->is_win64 && frame->stack_pointer - row->address <= RED_ZONE;
    return g_strdup_printf(has_red_zone ? _("red zone: %s") : _("below the stack: %s"), label);
}

static void add_slot(const StackFrame *frame, uint64_t address, unsigned size)
{
    const PrismActivation *activation = frame->activation;
    unsigned writer = find_writer(frame, address, size);
    bool is_home = writer == 0 && prism_trace_role(frame->history->trace, 0, address) == PRISM_WRITE_HOME_SPACE;
    bool is_return = address - activation->base < activation->return_size;
    bool is_empty = !is_return && (writer == PRISM_NEVER || is_home);
    PrismMemoryRow row = {is_empty ? PRISM_ROW_UNWRITTEN : PRISM_ROW_VALUE, address, size, name_place(frame, address),
                          .writer = writer == PRISM_NEVER ? 0 : writer};
    if (is_return) {
        describe_return(frame, &row);
    } else {
        row.label = address >= activation->base ? label_argument(frame, &row) : label_local(frame, &row);
        row.value = is_empty ? g_strdup("") : rows_value(frame->rows, frame->rows->step, address, size);
    }
    rows_add(frame->rows, row);
}

static void reverse(GArray *rows)
{
    for (unsigned i = 0; i < rows->len / 2; i++) {
        PrismMemoryRow row = g_array_index(rows, PrismMemoryRow, i);
        g_array_index(rows, PrismMemoryRow, i) = g_array_index(rows, PrismMemoryRow, rows->len - 1 - i);
        g_array_index(rows, PrismMemoryRow, rows->len - 1 - i) = row;
    }
}

static bool is_unfolded(const GArray *unfolded, uint64_t address)
{
    for (unsigned i = 0; unfolded && i < unfolded->len; i++) {
        if (g_array_index(unfolded, uint64_t, i) == address)
            return true;
    }
    return false;
}

static bool is_idle(const PrismMemoryRow *row, const char *label)
{
    return !row->writer && !row->pointers && (row->kind == PRISM_ROW_FOLDED || g_strcmp0(row->label, label) == 0);
}

void prism_frame_fold_idle(PrismMemoryGroup *frame, const GArray *unfolded)
{
    GArray *rows = frame->rows;
    for (guint first = 0, count; first < rows->len; first += MAX(count, 1)) {
        PrismMemoryRow *row = &g_array_index(rows, PrismMemoryRow, first);
        for (count = 0; first + count < rows->len && is_idle(row + count, row->label);)
            count++;
        if (count < FEWEST_IDLE_FOLDED || is_unfolded(unfolded, row->address))
            continue;
        row->kind = PRISM_ROW_FOLDED;
        g_free(row->value);
        row->value = g_strdup("…");
        g_array_remove_range(rows, first + 1, count - 1 - KEPT_IDLE);
        count = 1 + KEPT_IDLE;
    }
}

static void add_frame(const StackFrame *frame, const GArray *unfolded)
{
    const PrismActivation *activation = frame->activation;
    g_autofree char *arguments = prism_frame_arguments(frame->history, activation);
    PrismMemoryGroup *group =
        rows_add_group(frame->rows, prism_words_function(frame->history, activation),
                       arguments ? g_strdup_printf(_("frame %u, called with %s"), activation->depth, arguments)
                                 : g_strdup_printf(_("frame %u"), activation->depth));
    group->is_current = frame->rows->groups->len == 1;
    /* What the library keeps in its own frame is its own business. */
    for (uint64_t address = activation->routine ? frame->low : activation->base; address < frame->high;) {
        bool is_near_return = address - activation->base < activation->return_size;
        uint64_t folded = is_near_return ? 0
                                         : rows_fold(frame->rows, frame->low, address,
                                                     address < activation->base ? activation->base : frame->high,
                                                     frame->history->word);
        unsigned size = folded ? 0 : slot_size(frame, address);
        /* Below the stack pointer, only what the code uses is part of the frame. */
        if (size && (address >= frame->stack_pointer || reach_at(frame, address) ||
                     (group->is_current && address >= frame->low && frame->has_frame_pointer &&
                      find_writer(frame, address, size) != PRISM_NEVER)))
            add_slot(frame, address, size);
        address += folded + size;
    }
    reverse(group->rows);
    /* Above a program's start lie its arguments, its environment and more, of which few programs read any. */
    if (frame->high > activation->base && !activation->return_size)
        prism_frame_fold_idle(group, unfolded);
}

/* A function that calls nothing may keep its locals below the stack pointer. Others only have yet to make room. */
static uint64_t find_bottom(const StackFrame *frame)
{
    const PrismActivation *activation = frame->activation;
    uint64_t bottom = frame->stack_pointer;
    if (!activation->routine || bottom > activation->base)
        return bottom;
    uint64_t lowest = MAX(activation->base + activation->routine->lowest, bottom - MIN(bottom, 2 * RED_ZONE));
    for (uint64_t address = lowest; address < bottom; address++) {
        const PrismReach *reach = reach_at(frame, address);
        unsigned writer = reach ? find_writer(frame, address, reach->size) : PRISM_NEVER;
        if (writer && writer != PRISM_NEVER &&
            address < prism_history_stack_address(frame->history, writer, PRISM_CPU_SP))
            return address;
    }
    return bottom;
}

static void fold_frames(Rows *rows, uint64_t address, unsigned count)
{
    rows_add_group(rows, g_strdup(""), g_strdup(""));
    char *label = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u more frame", "%'u more frames", count), count);
    rows_add(rows, (PrismMemoryRow){PRISM_ROW_FOLDED, address, .value = g_strdup("…"), .label = label});
}

GPtrArray *prism_stack_at(const PrismHistory *history, unsigned step, const GArray *unfolded)
{
    Rows rows;
    rows_init(&rows, history, step, unfolded);
    unsigned then = rows.step; /* when the frame's own code last ran */
    uint64_t low = 0;
    unsigned room = INNER_FRAMES;
    for (const PrismActivation *it = history->steps[then].activation; it; it = it->caller) {
        room = !room && is_unfolded(unfolded, it->base) ? FRAMES_UNFOLDED : room;
        if (room || !it->caller) {
            StackFrame frame = {&rows, history, it, .high = find_top(history, it),
                                .stack_pointer = prism_history_stack_address(history, then, PRISM_CPU_SP)};
            frame.has_frame_pointer = it->frame_pointer && it->frame_pointer >= frame.stack_pointer &&
                                      it->frame_pointer == prism_history_stack_address(history, then, PRISM_CPU_BP);
            frame.low = low ? low : find_bottom(&frame);
            frame.stack_pointer = low ? MIN(frame.stack_pointer, low) : frame.stack_pointer;
            if (frame.low < frame.high || it->depth > 1 || rows.groups->len)
                add_frame(&frame, unfolded);
            room -= room > 0;
        } else {
            fold_frames(&rows, it->base, it->depth - 1);
            while (it->caller->caller)
                it = it->caller;
        }
        low = find_top(history, it);
        /* A tail call's frame was made by the call before it. */
        for (then = it->start; then && history->steps[then - 1].activation->depth >= it->depth && it->caller &&
                               history->steps[then - 1].activation->start < then;)
            then = history->steps[then - 1].activation->start;
        then -= then > 0;
    }
    GPtrArray *groups = rows_finish(&rows);
    for (unsigned i = 0; i < groups->len / 2; i++) {
        void *group = groups->pdata[i];
        groups->pdata[i] = groups->pdata[groups->len - 1 - i];
        groups->pdata[groups->len - 1 - i] = group;
    }
    return groups;
}
