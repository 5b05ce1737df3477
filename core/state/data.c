#include "state/data.h"

#include "state/words.h"

#include <glib/gi18n-lib.h>

#define TEXT_ROW 8
#define GROUPS_AT_ONCE 24

/* Of a long list, the first groups are shown, and those after each one that is wanted. */
static bool is_folded(Rows *rows, unsigned *room, uint64_t address, uint64_t size, const GArray *unfolded)
{
    for (unsigned i = 0; unfolded && i < unfolded->len; i++)
        *room = g_array_index(unfolded, uint64_t, i) == address ? GROUPS_AT_ONCE : *room;
    if (*room || rows_are_wanted(rows, address, size)) {
        *room -= *room > 0;
        return false;
    }
    const PrismMemoryGroup *last = rows->groups->pdata[rows->groups->len - 1];
    if (*last->title) {
        rows_add_group(rows, g_strdup(""), g_strdup(""));
        rows_add(rows,
                 (PrismMemoryRow){PRISM_ROW_FOLDED, address, .value = g_strdup("…"), .label = g_strdup(_("more"))});
    }
    return true;
}

static char *name_offset(uint64_t offset)
{
    return g_strdup_printf("+%llu", (unsigned long long)offset);
}

static char *element_value(const Rows *rows, const PrismLandmark *variable, uint64_t address, unsigned size)
{
    uint8_t bytes[10];
    if (variable->values == PRISM_VALUES_TEXT)
        return prism_words_text(rows->history, rows->step, address, size);
    if (variable->values == PRISM_VALUES_FLOATS && size == variable->unit &&
        prism_trace_read(rows->history->trace, rows->step, address, bytes, size) == size)
        return prism_words_float(bytes, size);
    return rows_value(rows, rows->step, address, size);
}

/* Bytes that the system filled are most often text, and other reserved room has the size that the code writes. */
static PrismLandmark as_used(const Rows *rows, const PrismLandmark *variable)
{
    PrismLandmark used = *variable;
    if (used.unit != 1 || used.values != PRISM_VALUES_NUMBERS)
        return used;
    unsigned writer = prism_trace_last_write(rows->history->trace, rows->step, used.address, 1);
    uint64_t first = 0;
    prism_history_read(rows->history, rows->step, used.address, 1, &first);
    if (writer != PRISM_NEVER && rows->history->steps[writer].outside && used.size > 1 && g_ascii_isprint(first))
        used.values = PRISM_VALUES_TEXT;
    unsigned size = rows_written_size(rows, rows->step, used.address);
    used.unit = size && used.size % size == 0 ? size : 1;
    return used;
}

static void add_variable(Rows *rows, const PrismLandmark *declared)
{
    PrismLandmark variable = as_used(rows, declared);
    uint64_t count = variable.size / declared->unit;
    g_autofree char *size =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u byte", "%'u bytes", variable.size), (unsigned)variable.size);
    char *subtitle = !variable.type ? g_strdup(size)
                     : count > 1 && declared->unit > 1
                         ? g_strdup_printf("%llu × %s, %s", (unsigned long long)count, variable.type, size)
                         : g_strdup_printf("%s, %s", variable.type, size);
    PrismMemoryGroup *group = rows_add_group(rows, g_strdup(variable.name ? variable.name : _("no label")), subtitle);
    unsigned unit = variable.values == PRISM_VALUES_TEXT ? TEXT_ROW : variable.unit;
    uint64_t end = variable.address + variable.size;
    for (uint64_t address = variable.address; address < end; address += unit) {
        address += rows_fold(rows, variable.address, address, end, unit);
        PrismMemoryRow row = {PRISM_ROW_VALUE, address, MIN(unit, end - address),
                              name_offset(address - variable.address)};
        unsigned writer = prism_trace_last_write(rows->history->trace, rows->step, address, row.size);
        row.writer = writer == PRISM_NEVER ? 0 : writer;
        row.value = element_value(rows, &variable, address, row.size);
        row.label = row.writer ? rows_origin(rows, writer) : g_strdup("");
        group->is_current |= rows->is_fresh && row.writer == rows->step;
        rows_add(rows, row);
    }
}

GPtrArray *prism_data_at(const PrismHistory *history, unsigned step, const GArray *unfolded)
{
    Rows rows;
    rows_init(&rows, history, step, unfolded);
    unsigned room = GROUPS_AT_ONCE;
    for (unsigned i = 0; i < history->data->len; i++) {
        const PrismLandmark *variable = &g_array_index(history->data, PrismLandmark, i);
        if (!is_folded(&rows, &room, variable->address, variable->size, unfolded))
            add_variable(&rows, variable);
    }
    return rows_finish(&rows);
}

/* Text is told from a number by being printable up to its end or a NUL. */
static char *heap_value(const Rows *rows, unsigned step, uint64_t address, unsigned size, bool may_be_text)
{
    char bytes[TEXT_ROW + 1] = "";
    size_t count = prism_trace_read(rows->history->trace, step, address, bytes, size);
    size_t length = 0;
    while (g_ascii_isprint(bytes[length]) || g_ascii_isspace(bytes[length]))
        length++;
    if (may_be_text && length > 1 && !bytes[length])
        return prism_words_text(rows->history, step, address, (int64_t)MIN(length + 1, count));
    return rows_value(rows, step, address, size);
}

static void fill_heap_row(const Rows *rows, const PrismAllocation *block, PrismMemoryRow *row)
{
    uint64_t offset = row->address - block->address;
    unsigned writer = prism_trace_last_write(rows->history->trace, rows->step, row->address, row->size);
    if (writer != PRISM_NEVER && writer > block->start) {
        row->writer = writer;
        row->value = heap_value(rows, rows->step, row->address, row->size, rows->history->steps[writer].outside);
        row->label = rows_origin(rows, writer);
    } else if (offset < block->copied || block->is_cleared) {
        row->writer = block->start;
        row->value = block->is_cleared ? g_strdup("0")
                                       : heap_value(rows, block->start - 1, block->original + offset,
                                                    MIN(row->size, block->copied - offset), true);
        row->label = rows_origin(rows, block->start);
    } else {
        row->kind = PRISM_ROW_UNWRITTEN;
        row->value = g_strdup("");
        row->label = g_strdup(prism_history_went_outside(rows->history, block->start, rows->step) ? _("unchanged")
                                                                                                  : _("never written"));
    }
}

static void add_block(Rows *rows, const PrismAllocation *block)
{
    const PrismHistory *history = rows->history;
    bool is_freed = block->end <= rows->step;
    g_autofree char *line = prism_history_name_step(history, is_freed ? block->end : block->start);
    g_autofree char *size =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u byte", "%'u bytes", block->size), (unsigned)block->size);
    PrismMemoryGroup *group = rows_add_group(rows, g_strdup_printf(_("block %u"), block->number),
                                             is_freed ? g_strdup_printf(_("%s, freed by %s"), size, line)
                                                      : g_strdup_printf(_("%s from %s, %s"), size, block->maker, line));
    group->is_current = rows->is_fresh && (block->start == rows->step || block->end == rows->step);
    uint64_t end = block->address + block->size;
    for (uint64_t address = block->address; address < end && !is_freed;) {
        address += rows_fold(rows, block->address, address, end, history->word);
        uint64_t offset = address - block->address;
        unsigned unit = rows_written_size(rows, rows->step, address);
        unit = unit || offset >= block->copied ? unit
                                               : rows_written_size(rows, block->start - 1, block->original + offset);
        bool is_known = unit;
        for (unit += !unit;
             !is_known && (offset + unit) % history->word && !rows_written_size(rows, rows->step, address + unit);)
            unit++;
        PrismMemoryRow row = {PRISM_ROW_VALUE, address, MIN(unit, end - address), name_offset(offset)};
        fill_heap_row(rows, block, &row);
        group->is_current |= rows->is_fresh && row.writer == rows->step;
        rows_add(rows, row);
        address += row.size;
    }
}

GPtrArray *prism_heap_at(const PrismHistory *history, unsigned step, const GArray *unfolded)
{
    Rows rows;
    rows_init(&rows, history, step, unfolded);
    unsigned room = GROUPS_AT_ONCE;
    for (unsigned i = 0; i < history->allocations->len; i++) {
        const PrismAllocation *block = history->allocations->pdata[i];
        bool is_listed = block->start <= rows.step && (block->end >= rows.step || i < GROUPS_AT_ONCE / 2);
        if (is_listed && !is_folded(&rows, &room, block->address, block->size, unfolded))
            add_block(&rows, block);
    }
    return rows_finish(&rows);
}
