/* Finds functions in open code, which no symbol's size and no unwinding table covers, by following the code:
 *   1. What is called starts a function.
 *   2. So does code that nothing leads to, unless a jump table may. After a named function it also needs a label.
 *   3. So does the target of a jump out of a function, if nothing runs into it.
 */
#include "binary/known.h"

enum {
    SEEN = 1 << 0,        /* a byte of an instruction that was reached */
    STARTS = 1 << 1,      /* a function */
    RUN_INTO = 1 << 2,    /* from the instruction before */
    JUMPS_BLIND = 1 << 3, /* to an address that it works out */
};

#define LONGEST_LOOK 4096u

typedef struct {
    uint64_t address, end;
    size_t first_mark;
} OpenCode;

typedef struct {
    uint64_t from, to;
} OpenJump;

typedef struct {
    const PrismBinary *binary;
    GArray *starts;  /* FunctionStart */
    GArray *open;    /* OpenCode */
    uint8_t *marks;  /* one for each open byte */
    GArray *pending; /* uint64_t: addresses to go on from */
    GArray *jumps;   /* OpenJump */
} FlowSearch;

static size_t add_open(FlowSearch *self, uint64_t address, uint64_t end, size_t size)
{
    if (address >= end || code_skip_padding(self->binary, address, end) == end)
        return size;
    g_array_append_vals(self->open, &(OpenCode){address, end, size}, 1);
    return size + (end - address);
}

/* Returns their size. */
static size_t find_open_code(FlowSearch *self)
{
    const PrismObject *object = self->binary->object;
    size_t size = 0;
    unsigned next = 0;
    for (unsigned i = 0; i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        uint64_t address = section->address;
        uint64_t end = address + section->size;
        if (!section->executable || !section->bytes)
            continue;
        for (; next < self->starts->len && g_array_index(self->starts, FunctionStart, next).address < end; next++) {
            const FunctionStart *start = &g_array_index(self->starts, FunctionStart, next);
            if (start->size) {
                size = add_open(self, address, start->address, size);
                address = start->address + start->size;
            }
        }
        size = add_open(self, address, end, size);
    }
    return size;
}

static const OpenCode *open_at(const FlowSearch *self, uint64_t address)
{
    unsigned count = PRISM_COUNT_UP_TO(self->open, OpenCode, address, address);
    const OpenCode *open = count ? &g_array_index(self->open, OpenCode, count - 1) : NULL;
    return open && address < open->end ? open : NULL;
}

static uint8_t *mark_in(const FlowSearch *self, const OpenCode *open, uint64_t address)
{
    return &self->marks[open->first_mark + (address - open->address)];
}

static void add_start(FlowSearch *self, uint64_t address)
{
    const OpenCode *open = open_at(self, address);
    if (!open || *mark_in(self, open, address) & STARTS)
        return;
    *mark_in(self, open, address) |= STARTS;
    g_array_append_vals(self->starts, &(FunctionStart){address}, 1);
    g_array_append_val(self->pending, address);
}

/* A call of the next instruction only asks where that is. */
static bool calls_function(const CodeStep *step, const CodeAim *aim)
{
    return step->flow == PRISM_FLOW_CALL && aim->kind == AIM_ADDRESS && !aim->is_memory &&
           aim->address != step->address + step->length;
}

static void follow_branch(FlowSearch *self, const CodeStep *step, uint8_t *mark)
{
    CodeAim aim = code_aim(self->binary, step, 0, PRISM_NO_REGISTER);
    if (calls_function(step, &aim))
        add_start(self, aim.address);
    if (step->flow == PRISM_FLOW_CALL)
        return;
    if (aim.kind == AIM_UNKNOWN || step->instruction.operands[0].index) {
        *mark |= JUMPS_BLIND;
    } else if (aim.kind == AIM_ADDRESS && !aim.is_memory) {
        g_array_append_val(self->pending, aim.address);
        if (step->flow == PRISM_FLOW_JUMP)
            g_array_append_vals(self->jumps, &(OpenJump){step->address, aim.address}, 1);
    }
}

/* After a call that never returns comes padding that faults, or the next function's first instruction. */
static bool is_past_end(const FlowSearch *self, const CodeStep *call, uint64_t end)
{
    size_t count;
    const uint8_t *next = prism_object_bytes_at(self->binary->object, call->address + call->length, &count);
    CodeStep step;
    if (!next || *next == 0xcc || *next == 0)
        return true;
    return code_read(self->binary, code_skip_padding(self->binary, call->address + call->length, end), &step) &&
           code_is_landing(&step) && step.address % 16 == 0;
}

static void follow(FlowSearch *self, uint64_t address)
{
    const OpenCode *open = open_at(self, address);
    CodeStep step;
    while (open && !(*mark_in(self, open, address) & SEEN) && code_read(self->binary, address, &step)) {
        uint8_t *mark = mark_in(self, open, address);
        for (unsigned i = 0; i < MIN(step.length, open->end - address); i++)
            mark[i] |= SEEN;
        if (code_is_branch(&step))
            follow_branch(self, &step, mark);
        address += step.length;
        if (address >= open->end || !code_goes_on(&step) ||
            (step.flow == PRISM_FLOW_CALL && is_past_end(self, &step, open->end)))
            return;
        *mark_in(self, open, address) |= RUN_INTO;
    }
}

static void follow_pending(FlowSearch *self)
{
    while (self->pending->len) {
        uint64_t address = g_array_index(self->pending, uint64_t, self->pending->len - 1);
        g_array_set_size(self->pending, self->pending->len - 1);
        follow(self, address);
    }
}

static void follow_known_starts(FlowSearch *self)
{
    for (unsigned i = 0; i < self->starts->len; i++) {
        const FunctionStart *start = &g_array_index(self->starts, FunctionStart, i);
        const OpenCode *open = open_at(self, start->address);
        if (open) {
            *mark_in(self, open, start->address) |= STARTS;
            g_array_append_val(self->pending, start->address);
        }
    }
    follow_pending(self);
}

typedef struct {
    FlowSearch *search;
    uint8_t *suspects; /* for each known start, whether its function seems to call open code */
    unsigned count;
} Suspicion;

static void suspect(uint64_t at, const CodeAim *aim, void *data)
{
    Suspicion *self = data;
    const OpenCode *open = aim->kind == AIM_ADDRESS && !aim->is_memory ? open_at(self->search, aim->address) : NULL;
    if (!open || *mark_in(self->search, open, aim->address) & STARTS)
        return;
    unsigned count = prism_count_up_to(self->search->starts->data, self->count, sizeof(FunctionStart), at);
    if (count)
        self->suspects[count - 1] = true;
}

/* The covered code may be large, so only what seems to call open code is decoded. */
static void follow_calls_from_covered_code(FlowSearch *self, unsigned known)
{
    g_autofree uint8_t *suspects = g_malloc0(known);
    code_scan(self->binary, true, suspect, &(Suspicion){self, suspects, known});
    for (unsigned i = 0; i < known; i++) {
        FunctionStart start = g_array_index(self->starts, FunctionStart, i);
        CodeStep step;
        for (uint64_t at = 0; suspects[i] && at < start.size && code_read(self->binary, start.address + at, &step);
             at += step.length) {
            CodeAim aim =
                step.flow == PRISM_FLOW_CALL ? code_aim(self->binary, &step, 0, PRISM_NO_REGISTER) : (CodeAim){0};
            if (calls_function(&step, &aim))
                add_start(self, aim.address);
        }
    }
    follow_pending(self);
}

/* The next byte that was reached, as far as that is worth looking for. */
static uint64_t end_of_unseen(const FlowSearch *self, const OpenCode *open, uint64_t address)
{
    uint64_t limit = address + MIN(open->end - address, LONGEST_LOOK);
    while (address < limit && !(*mark_in(self, open, address) & SEEN))
        address++;
    return address;
}

/* Not one that is local to another, such as main.loop, nor one that the function before jumps over. */
static bool is_label_between_functions(const FlowSearch *self, const OpenCode *open, uint64_t address, uint64_t end)
{
    const PrismName *label = symbol_exactly_at(self->binary, address);
    return label && !strchr(label->name, '.') &&
           (end == open->end || (*mark_in(self, open, end) & (SEEN | STARTS)) != SEEN);
}

/* Hand-written code keeps tables between its functions. Nothing leads into them, and they do not decode. */
static bool is_table(const FlowSearch *self, const OpenCode *open)
{
    for (uint64_t address = open->address; address < open->end; address++) {
        if (*mark_in(self, open, address) & SEEN)
            return false;
    }
    const PrismSection *section = prism_object_section_at(self->binary->object, open->address);
    if (open->end - open->address == section->size)
        return false;
    CodeStep step;
    for (uint64_t address = open->address; (address = code_skip_padding(self->binary, address, open->end)) < open->end;
         address += step.length) {
        if (!code_read(self->binary, address, &step) || !step.encoding.form || step.length > open->end - address)
            return true;
    }
    return false;
}

static void follow_the_rest(FlowSearch *self, const OpenCode *open)
{
    /* Of the function before. */
    bool is_named = false;
    bool jumps_blind = false;
    for (uint64_t address = open->address; address < open->end; address++) {
        if (!(*mark_in(self, open, address) & SEEN)) {
            uint64_t end = end_of_unseen(self, open, address);
            address = code_skip_padding(self->binary, address, end);
            if (address == end) {
                address--;
                continue;
            }
            if (jumps_blind || (is_named && !is_label_between_functions(self, open, address, end)))
                g_array_append_val(self->pending, address);
            else
                add_start(self, address);
            follow_pending(self);
        }
        uint8_t mark = *mark_in(self, open, address);
        if (mark & STARTS)
            is_named = symbol_exactly_at(self->binary, address);
        jumps_blind = mark & JUMPS_BLIND || (jumps_blind && !(mark & STARTS));
    }
}

static void add_tail_calls(FlowSearch *self)
{
    g_autoptr(GArray) before = g_array_copy(self->starts);
    prism_sort_runs(before, compare_starts);
    for (unsigned i = 0; i < self->jumps->len; i++) {
        const OpenJump *jump = &g_array_index(self->jumps, OpenJump, i);
        const OpenCode *open = open_at(self, jump->to);
        unsigned to = PRISM_COUNT_UP_TO(before, FunctionStart, address, jump->to);
        if (open && to && !(*mark_in(self, open, jump->to) & RUN_INTO) &&
            to != PRISM_COUNT_UP_TO(before, FunctionStart, address, jump->from) &&
            !symbol_exactly_at(self->binary, g_array_index(before, FunctionStart, to - 1).address))
            add_start(self, jump->to);
    }
}

void flow_add_starts(const PrismBinary *binary, GArray *starts)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenCode));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(OpenJump));
    FlowSearch self = {binary, starts, open, NULL, pending, jumps};
    g_autofree uint8_t *marks = self.marks = g_malloc0(find_open_code(&self));
    if (!marks)
        return;
    unsigned known = starts->len;
    follow_known_starts(&self);
    follow_calls_from_covered_code(&self, known);
    /* In a DOS program, and in a segment without sections, what nothing leads to is more likely data. */
    for (unsigned i = 0; !binary->object->is_exe && !binary->file->has_only_segments && i < open->len; i++) {
        if (!is_table(&self, &g_array_index(open, OpenCode, i)))
            follow_the_rest(&self, &g_array_index(open, OpenCode, i));
    }
    add_tail_calls(&self);
}
