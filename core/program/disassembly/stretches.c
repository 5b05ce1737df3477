/* The stretches of bytes that a text shows, and the names and remarks in them. */
#include "program/disassembly/disassembler.h"

#include "isa/meaning.h"

/* What is brought in so that a function runs. Past this, a name stays outside the text. */
enum {
    MOST_ADDED_CODE = 64 << 10,
    MOST_ADDED_DATA = 256 << 10,
    MOST_RESERVED = PRISM_MAX_PROGRAM_SIZE / 4,
};

static void stretch_free(void *data)
{
    g_free(((Stretch *)data)->notes);
    g_free(data);
}

/* Those that overlap count as the same, so that one byte finds its stretch. */
static int compare_stretches(const void *first, const void *second)
{
    const Stretch *a = first, *b = second;
    if (a->address < b->address)
        return b->address - a->address < a->size ? 0 : -1;
    return a->address - b->address >= b->size;
}

void stretches_init(Disassembler *self)
{
    self->stretches = g_ptr_array_new_with_free_func(stretch_free);
    self->by_address = g_tree_new(compare_stretches);
    self->landmarks = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    self->variables = g_array_new(FALSE, FALSE, sizeof(PrismExtent));
    self->code_room = MOST_ADDED_CODE;
    self->data_room = MOST_ADDED_DATA;
    self->reserved_room = MOST_RESERVED;
}

void stretches_clear(Disassembler *self)
{
    g_tree_unref(self->by_address);
    g_ptr_array_unref(self->stretches);
    g_array_unref(self->landmarks);
    g_array_unref(self->variables);
    g_clear_pointer(&self->data_bases, g_array_unref);
}

void stretches_find_landmarks(Disassembler *self, uint64_t first, uint64_t last)
{
    const GArray *symbols = prism_binary_object(self->binary)->symbols;
    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(self->binary, &count);
    for (const PrismBinaryFunction *function = functions; count && function < functions + count; function++) {
        if (function->address >= first && function->address <= last)
            g_array_append_val(self->landmarks, function->address);
    }
    for (unsigned i = 0; i < symbols->len; i++) {
        const PrismName *symbol = &g_array_index(symbols, PrismName, i);
        PrismExtent extent = {symbol->value, symbol->size};
        if (extent.address < first || extent.address > last || symbol->kind > PRISM_NAME_DATA)
            continue;
        g_array_append_val(self->landmarks, extent.address);
        if (symbol->role == PRISM_NAMES_VARIABLE && symbol->size)
            g_array_append_val(self->variables, extent);
    }
    g_array_sort(self->landmarks, disassembler_compare_addresses);
    g_array_sort(self->variables, disassembler_compare_addresses);
}

static void mark_as_data(Stretch *stretch, size_t start, uint64_t size)
{
    size_t end = start + MIN(size, stretch->size - start);
    for (size_t at = start; at < end; at++)
        stretch->notes[at] |= IS_DATA;
    stretch->notes[start] |= SPLITS;
    stretch->notes[end] |= SPLITS;
}

static void add_variables(const Disassembler *self, Stretch *stretch)
{
    const GArray *all = self->variables;
    uint64_t done = 0;
    for (unsigned i = stretch->address ? PRISM_COUNT_UP_TO(all, PrismExtent, address, stretch->address - 1) : 0;
         i < all->len; i++) {
        const PrismExtent *variable = &g_array_index(all, PrismExtent, i);
        uint64_t at = variable->address - stretch->address;
        if (at >= stretch->size)
            break;
        if (at >= done)
            mark_as_data(stretch, at, variable->size);
        done = MAX(done, at + variable->size);
    }
}

/* A listing shows only a part of a program, so where its functions start cannot be guessed. */
static const char *name_exactly_at(const Disassembler *self, uint64_t address)
{
    const PrismBinaryFunction *function = prism_binary_function_at(self->binary, address);
    if (function && function->address == address)
        return function->is_unnamed && !prism_binary_object(self->binary)->file ? NULL : function->name;
    PrismReferent referent = prism_binary_name_at(self->binary, address);
    bool is_symbol = referent.kind == PRISM_REFERS_TO_LABEL || referent.kind == PRISM_REFERS_TO_DATA;
    return is_symbol && referent.offset == 0 ? referent.name : NULL;
}

static void add_names(Disassembler *self, Stretch *stretch)
{
    const GArray *all = self->landmarks;
    for (unsigned i = stretch->address ? disassembler_count_up_to(all, stretch->address - 1) : 0; i < all->len; i++) {
        uint64_t at = g_array_index(all, uint64_t, i) - stretch->address;
        if (at >= stretch->size)
            break;
        const char *name = stretch->notes[at] & HAS_NAME ? NULL : name_exactly_at(self, stretch->address + at);
        if (name) {
            labels_add(self, name, stretch->address + at, LABEL_IN_TEXT);
            stretch->notes[at] |= HAS_NAME;
        }
    }
}

static unsigned count_remarks_before(const Disassembler *self, uint64_t address)
{
    return address ? PRISM_COUNT_UP_TO(self->remarks, PrismRemark, address, address - 1) : 0;
}

const PrismRemark *stretches_remark_at(const Disassembler *self, uint64_t address)
{
    return &g_array_index(self->remarks, PrismRemark, count_remarks_before(self, address));
}

static void add_remarks(const Disassembler *self, Stretch *stretch)
{
    for (unsigned i = count_remarks_before(self, stretch->address); i < self->remarks->len; i++) {
        const PrismRemark *remark = &g_array_index(self->remarks, PrismRemark, i);
        uint64_t at = remark->address - stretch->address;
        if (at >= stretch->size)
            break;
        stretch->notes[at] |= HAS_REMARK;
        if (remark->is_data)
            mark_as_data(stretch, at, i + 1 < self->remarks->len ? remark[1].address - remark->address : UINT64_MAX);
    }
}

Stretch *stretches_add(Disassembler *self, Stretch stretch)
{
    stretch.notes = g_malloc0(stretch.size + NOTES_PAST_END);
    Stretch *added = g_memdup2(&stretch, sizeof stretch);
    g_ptr_array_add(self->stretches, added);
    g_tree_insert(self->by_address, added, added);
    self->size += stretch.size;
    return added;
}

Stretch *stretches_add_from(Disassembler *self, const PrismSection *section, uint64_t address, size_t size)
{
    const uint8_t *bytes = section->bytes ? section->bytes + (address - section->address) : NULL;
    Stretch *stretch = stretches_add(self, (Stretch){address, size, bytes, section, section->executable && bytes});
    if (self->is_relocatable && bytes)
        stretch->fixups = prism_binary_fixups(self->binary, address, size, &stretch->fixup_count);
    add_names(self, stretch);
    if (stretch->is_code)
        add_variables(self, stretch);
    if (self->remarks)
        add_remarks(self, stretch);
    return stretch;
}

Stretch *stretches_at(const Disassembler *self, uint64_t address)
{
    return g_tree_lookup(self->by_address, &(Stretch){address, 1});
}

static bool runs_past_its_end(const Disassembler *self, const PrismBinaryFunction *function)
{
    PrismInstruction instruction;
    PrismEncoding encoding = {0};
    Stretch code = {function->address, function->size, function->bytes};
    for (size_t at = 0; at < code.size; at += encoding.length) {
        if (!stretch_decode(self, &code, at, &instruction, &encoding))
            return false;
    }
    /* A last call is one that does not return, and a last nop is padding. */
    PrismFlow flow = encoding.form ? prism_form_meaning(encoding.form)->flow : PRISM_FLOW_TRAP;
    return (flow == PRISM_FLOW_NEXT && instruction.mnemonic != PRISM_NOP) || flow == PRISM_FLOW_BRANCH;
}

size_t stretches_reach_of(const Disassembler *self, const PrismBinaryFunction *function)
{
    const PrismBinaryFunction *last = function;
    for (const PrismBinaryFunction *next; self->is_relocatable && runs_past_its_end(self, last); last = next) {
        next = prism_binary_function_at(self->binary, last->address + last->size);
        if (!next || next == last || next->section != last->section || stretches_at(self, next->address) ||
            next->address - function->address > self->code_room)
            break;
    }
    return last->address + last->size - function->address;
}

/* The function around the address, or all that lies between two. */
static Stretch find_code_around(const Disassembler *self, const PrismSection *section, uint64_t address)
{
    const PrismBinaryFunction *function = prism_binary_function_at(self->binary, address);
    if (function)
        return (Stretch){function->address, stretches_reach_of(self, function)};
    uint64_t start = address, end = address + 1;
    while (start > section->address && address - start <= self->code_room &&
           !prism_binary_function_at(self->binary, start - 1))
        start--;
    while (end - section->address < section->size && end - start <= self->code_room &&
           !prism_binary_function_at(self->binary, end))
        end++;
    return (Stretch){start, end - start};
}

/* Data comes in whole sections: a pointer past the end of an array looks like one to the next variable. */
Stretch *stretches_require(Disassembler *self, uint64_t address)
{
    Stretch *known = stretches_at(self, address);
    const PrismSection *section = known || self->out ? NULL : prism_binary_section_at(self->binary, address);
    if (!section)
        return known;
    bool is_code = section->executable && section->bytes;
    size_t *room = is_code ? &self->code_room : section->bytes ? &self->data_room : &self->reserved_room;
    if (!*room)
        return NULL;
    Stretch wanted = is_code ? find_code_around(self, section, address) : (Stretch){section->address, section->size};
    if (g_tree_lookup(self->by_address, &wanted))
        return NULL;
    if (wanted.size > *room) {
        *room = is_code ? 0 : *room;
        return NULL;
    }
    *room -= wanted.size;
    return stretches_add_from(self, section, wanted.address, wanted.size);
}

const PrismFixup *stretch_next_fixup(const Stretch *stretch, size_t at)
{
    unsigned low = 0;
    for (unsigned high = stretch->fixup_count; low < high;) {
        unsigned middle = (low + high) / 2;
        if (stretch_fixup_offset(stretch, &stretch->fixups[middle]) < at)
            low = middle + 1;
        else
            high = middle;
    }
    /* Some only tell the linker what an instruction is for, and have no field. */
    while (low < stretch->fixup_count && !stretch->fixups[low].size)
        low++;
    return low < stretch->fixup_count ? &stretch->fixups[low] : NULL;
}

const PrismFixup *stretch_data_fixup(const Stretch *stretch, size_t at, size_t limit)
{
    const PrismFixup *fixup = stretch_next_fixup(stretch, at);
    bool fits = fixup && stretch_fixup_offset(stretch, fixup) == at && fixup->size <= MIN(limit - at, 8);
    return fits && !(fixup->size & (fixup->size - 1)) ? fixup : NULL;
}
