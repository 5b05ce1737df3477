/* Puts a calling convention's prologue and epilogue around a body. */
#include "program/assemble.h"

static bool is_code(const PrismProgram *program, unsigned line)
{
    g_autoptr(GArray) instructions = prism_program_line_instructions(program, line, 1);
    return instructions->len > 0;
}

/* The prologue goes after the entry's own label, so that a recursive call runs it again, but before any other label
 * there, so that a loop does not. */
static unsigned find_prologue_line(const PrismProgram *program, const char *entry)
{
    PrismName name;
    bool is_named = entry && prism_program_find_name(program, entry, &name);
    unsigned first = prism_program_line_at(program, is_named ? (uint64_t)name.value : program->entry);
    if (first == PRISM_NO_LINE)
        return program->line_count;
    if (is_named && name.line <= first)
        return name.line + (name.line < first);
    for (unsigned line = first; line > 0 && program->lines[line - 1].kind == PRISM_LINE_EMPTY; line--) {
        if (program->lines[line - 1].flags & PRISM_LINE_HAS_LABEL)
            first = line - 1;
    }
    return first;
}

/* The epilogue goes after the last instruction and the labels that follow it, to which the body may jump. */
static unsigned find_epilogue_line(const PrismProgram *program, unsigned prologue)
{
    unsigned after = program->line_count;
    while (after > prologue && program->lines[after - 1].kind != PRISM_LINE_INSTRUCTION)
        after--;
    for (unsigned line = after; line < program->line_count; line++) {
        const PrismLine *record = &program->lines[line];
        if (record->kind != PRISM_LINE_EMPTY && (record->flags & PRISM_LINE_HAS_LABEL || !is_code(program, line)))
            break;
        if (record->size || record->flags & PRISM_LINE_HAS_LABEL)
            after = line + 1;
    }
    return after;
}

static void append_lines(GString *out, const PrismProgram *program, unsigned first, unsigned end)
{
    for (unsigned line = first; line < end; line++) {
        size_t length;
        const char *text = prism_program_line_text(program, line, &length);
        g_string_append_c(g_string_append_len(out, text, length), '\n');
    }
}

static unsigned append_generated(GString *out, const char *lines)
{
    unsigned count = 0;
    for (const char *at = lines; at && *at; count++) {
        const char *end = strchrnul(at, '\n');
        g_string_append_c(g_string_append_len(out, at, end - at), '\n');
        at = end + (*end != '\0');
    }
    return count;
}

PrismProgram *prism_program_wrap(const PrismProgram *program, const char *entry, const char *prologue,
                                 const char *epilogue)
{
    unsigned start = find_prologue_line(program, entry ? entry : program->entry_name);
    unsigned end = find_epilogue_line(program, start);
    GString *text = g_string_new(NULL);
    PrismLineRange generated[2];
    append_lines(text, program, 0, start);
    generated[0] = (PrismLineRange){start, append_generated(text, prologue)};
    append_lines(text, program, start, end);
    generated[1] = (PrismLineRange){end + generated[0].count, append_generated(text, epilogue)};
    append_lines(text, program, end, program->line_count);

    PrismProgramOptions options = program->options;
    options.mode = program->lines[0].mode;
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    return program_assemble(source, &options, generated);
}
