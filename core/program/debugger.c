/* Lines copied from gdb, which puts an address before each instruction: "=> 0x401126 <main+4>:". */
#include "program/reader.h"

uint32_t debugger_prefix(const char *text, size_t length, uint64_t *address)
{
    const char *at = text + strspn(text, " \t");
    at += g_str_has_prefix(at, "=> ") ? strlen("=> ") : 0;
    if (!g_str_has_prefix(at, "0x"))
        return 0;
    char *end;
    *address = g_ascii_strtoull(at, &end, 16);
    const char *close = g_str_has_prefix(end, " <") ? memmem(end, text + length - end, ">:", 2) : NULL;
    const char *colon = close ? close + 1 : end;
    return *colon == ':' ? colon + 1 - text : 0;
}

bool debugger_is_heading(const char *text)
{
    return g_str_has_prefix(text, "Dump of assembler code ") || g_str_has_prefix(text, "End of assembler dump.");
}

void debugger_skip_prefix(Reader *reader)
{
    PrismLexer *lexer = &reader->parser.lexer;
    PrismAssembly *assembly = reader->assembly;
    uint64_t address;
    uint32_t end = debugger_prefix(lexer->text, lexer->length, &address);
    if (!end)
        return;
    prism_lexer_seek(lexer, end);
    reader->record->flags |= PRISM_LINE_HAS_ADDRESS;
    /* Its branch targets are addresses, which are right only if the code stands where it stood. */
    if (!assembly->has_origin && reader->size == 0) {
        assembly->origin = address;
        assembly->has_origin = assembly->has_debugger_origin = true;
    }
}

void debugger_check_addresses(PrismAssembly *assembly)
{
    const PrismProgram *program = assembly->program;
    for (unsigned line = 0; assembly->has_debugger_origin && !assembly->error_count && line < program->line_count;
         line++) {
        size_t length;
        uint64_t address;
        const char *text = prism_program_line_text(program, line, &length);
        uint64_t actual = prism_program_line_address(program, line) - assembly->moved_by;
        if (!debugger_prefix(text, length, &address) || address == actual)
            continue;
        problem_say(assembly, line, PRISM_SEVERITY_WARNING,
                    _("this line now stands at 0x%llx, so addresses in operands may miss their aim; gdb's "
                      "'disassemble /r' gives the exact bytes"),
                    (unsigned long long)actual);
        return;
    }
}
