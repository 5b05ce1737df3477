#include "document/explain.h"

#include "document/machine.h"
#include "explain/placeholder.h"

GPtrArray *prism_document_explain(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)prism_explanation_unref);
    if (most > 0 && prism_program_line_bytes(program, line))
        prism_machine_of(program)->explain(program, line, syntax, most, all);
    return all;
}

static int compare_places(const void *first, const void *second)
{
    const PrismFixup *a = first, *b = second;
    return a->section != b->section ? (int)a->section - (int)b->section
                                    : (a->offset > b->offset) - (a->offset < b->offset);
}

/* The assembler lists its fixups section by section, in the order of their bytes. */
static const PrismFixup *find_open(const PrismProgram *program, unsigned line, unsigned offset)
{
    const GArray *fixups = program->object->fixups;
    PrismFixup wanted = {program->lines[line].section, program->lines[line].offset + offset};
    const PrismFixup *found = program->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER && fixups->len
                                  ? bsearch(&wanted, fixups->data, fixups->len, sizeof wanted, compare_places)
                                  : NULL;
    return found && found->state == PRISM_FIXUP_OPEN ? found : NULL;
}

/* Data is one field, unless it has placeholders. */
static unsigned add_data(const PrismProgram *program, unsigned line, unsigned start, unsigned size, PrismField *fields)
{
    unsigned count = 0;
    for (unsigned at = start; at < size;) {
        const PrismFixup *fixup = find_open(program, line, at);
        if (fixup || count == 0 || fields[count - 1].operand == PRISM_OPEN_FIELD)
            fields[count++] = (PrismField){PRISM_ANY, at, 0, fixup ? PRISM_OPEN_FIELD : PRISM_ANY};
        unsigned taken = fixup ? MIN(fixup->size, size - at) : 1;
        fields[count - 1].size += taken;
        at += taken;
    }
    return count;
}

/* Of an expansion, which may mix code and data, each line has its own. */
static unsigned add_fields(const PrismProgram *program, unsigned line, unsigned start, unsigned size,
                           PrismField *fields)
{
    bool is_code = program->lines[line].kind == PRISM_LINE_INSTRUCTION || prism_program_line_may_be_code(program, line);
    unsigned count = is_code ? prism_machine_of(program)->fields(program, line, fields, size) : 0;
    unsigned done = count ? fields[count - 1].offset + fields[count - 1].size : 0;
    for (unsigned i = 0; i < count; i++)
        fields[i].operand = find_open(program, line, fields[i].offset) ? PRISM_OPEN_FIELD : fields[i].operand;
    count += add_data(program, line, done, size, fields + count);
    for (unsigned i = 0; i < count; i++)
        fields[i].offset += start;
    return count;
}

unsigned prism_document_line_fields(const PrismProgram *program, unsigned line, PrismField *fields, unsigned most)
{
    unsigned size = prism_program_line_bytes(program, line) ? MIN(program->lines[line].size, MIN(most, UINT8_MAX)) : 0;
    bool is_expanded = program->lines[line].flags & PRISM_LINE_EXPANDED;
    unsigned count = 0;
    for (unsigned done = 0, part_size; done < size; done += part_size) {
        unsigned part =
            is_expanded ? prism_program_line_at(program, prism_program_line_address(program, line) + done) : line;
        if (part == PRISM_NO_LINE) { /* the room of a line with an error */
            fields[count++] = (PrismField){PRISM_ANY, done, part_size = 1, PRISM_ANY};
            continue;
        }
        part_size = MIN(program->lines[part].size, size - done);
        count += add_fields(program, part, done, part_size, fields + count);
    }
    return count;
}

char *prism_document_line_with_bytes(const PrismProgram *program, unsigned line, const uint8_t *bytes, size_t size)
{
    return prism_machine_of(program)->line_with_bytes(program, line, bytes, size);
}
