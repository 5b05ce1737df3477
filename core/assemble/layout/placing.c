/* Gives each line the final place of its bytes. Until now its offset and size have counted only fixed bytes. */
#include "assemble/assembly.h"

#include "source/debugger.h"

#include <glib/gi18n-lib.h>

static void add_pieces(PrismAssembly *assembly)
{
    const PrismLines *lines = assembly->lines;
    g_autofree unsigned *next_pieces = g_new0(unsigned, assembly->sections->len);
    for (unsigned position = 0; position < lines->sequence_length; position++) {
        unsigned index = lines->sequence[position];
        PrismLine *line = &lines->all[index];
        const Section *section = assembly_section(assembly, line->section);
        const Piece *pieces = section_pieces(section);
        unsigned next = next_pieces[line->section];
        while (next < section->pieces->len && line_position(assembly, pieces[next].line) < position)
            next++;
        line->offset = mark_offset(section, (Mark){line->offset, next});
        for (; next < section->pieces->len && pieces[next].line == index; next++)
            line->size += pieces[next].size;
        next_pieces[line->section] = next;
        if (line->flags & PRISM_LINE_HAS_ERROR || section->kind == PRISM_SECTION_ABSOLUTE)
            line->size = 0;
    }
}

/* A label stays its line's, though the line is read with other names in it or goes on to call a macro. */
static bool passes_label_up(const PrismLines *lines, unsigned line, const PrismOrigin *origin)
{
    if (origin->kind != PRISM_ORIGIN_REWRITE || !(lines->all[line].flags & PRISM_LINE_HAS_LABEL))
        return false;
    PrismLineParts parts = prism_lines_parts(lines, line);
    PrismLexer written;
    prism_lines_start_statement(lines, origin->caller, &written);
    return written.token.span.length == parts.label_end - parts.label_start &&
           memcmp(prism_lexer_text(&written), origin->text + parts.label_start, written.token.span.length) == 0;
}

/* Where an expansion adds to several sections, its line shows the code, or else what came first. */
static void pass_bytes_up(const PrismLine *line, PrismLine *caller)
{
    if (caller->size > 0 && caller->section == line->section) {
        uint32_t end = MAX(caller->offset + caller->size, line->offset + line->size);
        caller->offset = MIN(caller->offset, line->offset);
        caller->size = end - caller->offset;
        caller->kind = MIN(caller->kind, line->kind);
    } else if (caller->size == 0 || line->kind <= caller->kind) {
        caller->section = line->section;
        caller->offset = line->offset;
        caller->size = line->size;
        caller->kind = line->kind;
    }
}

/* From the last line to the first, so that each has all of its own expansion before it is passed on. */
static void sum_up_expansions(PrismLines *lines)
{
    for (unsigned index = lines->count; index-- > lines->own_count;) {
        PrismOrigin origin = prism_lines_origin(lines, index);
        if (origin.caller == PRISM_NO_LINE)
            continue;
        const PrismLine *line = &lines->all[index];
        PrismLine *caller = &lines->all[origin.caller];
        if (line->size > 0)
            pass_bytes_up(line, caller);
        else if (caller->kind == PRISM_LINE_EMPTY)
            caller->kind = line->kind;
        caller->flags |= line->flags & PRISM_LINE_HAS_PLACEHOLDER;
        caller->flags |= passes_label_up(lines, index, &origin) ? PRISM_LINE_HAS_LABEL : 0;
    }
}

static void check_debugger_addresses(PrismAssembly *assembly)
{
    const PrismLines *lines = assembly->lines;
    for (unsigned index = 0; index < lines->own_count; index++) {
        const PrismLine *line = &lines->all[index];
        PrismOrigin origin = prism_lines_origin(lines, index);
        uint64_t actual = assembly_section(assembly, line->section)->address + line->offset - assembly->moved_by;
        if (!(line->flags & PRISM_LINE_HAS_ADDRESS) ||
            prism_debugger_read(origin.text, origin.length).address == actual)
            continue;
        prism_problems_say(&assembly->problems, index, PRISM_SEVERITY_WARNING,
                           _("this line now stands at 0x%llx, so addresses in operands may miss their aim; gdb's "
                             "'disassemble /r' gives the exact bytes"),
                           (unsigned long long)actual);
        return;
    }
}

void assembly_place_lines(PrismAssembly *assembly)
{
    add_pieces(assembly);
    sum_up_expansions(assembly->lines);
    if (assembly->has_debugger_origin && !assembly->problems.error_count)
        check_debugger_addresses(assembly);
}
