/* Tells from a text which assembler it was written for. */
#include "program/reader.h"

/* Whether `at` is outside the line's strings and comment. */
static bool is_in_statement(const char *line, const char *at)
{
    char quote = 0;
    for (; line < at; line++) {
        if (quote && *line == '\\' && quote != '\'')
            line++;
        else if (quote)
            quote = *line == quote ? 0 : quote;
        else if (*line == '"' || *line == '\'' || *line == '`')
            quote = *line;
        else if (*line == '#' || *line == ';' || (*line == '/' && (line[1] == '/' || line[1] == '*')))
            return false;
    }
    return !quote;
}

bool dialect_is_att(const char *text, size_t length)
{
    const char *end = text + length;
    for (const char *at = text; (at = memchr(at, '%', end - at));) {
        const char *name = ++at;
        while (g_ascii_isalnum(*at))
            at++;
        if (!prism_register_find(name, at - name) && g_ascii_strncasecmp(name, "st(", 3) != 0)
            continue;
        const char *before = memrchr(text, '\n', name - text);
        if (is_in_statement(before ? before + 1 : text, name))
            return true;
        at = strchrnul(at, '\n');
    }
    return false;
}

PrismSyntax dialect_from_signs(unsigned signs, bool counts_hints)
{
    unsigned nasm = SIGN_NASM;
    unsigned masm = SIGN_MASM | HINT_OFFSET;
    if (counts_hints && !(signs & (nasm | masm))) {
        nasm = HINT_NASM;
        masm = HINT_MASM | SIGN_GNU;
    }
    if (!(signs & nasm) == !(signs & masm))
        return PRISM_SYNTAX_INTEL;
    return signs & nasm ? PRISM_SYNTAX_NASM : PRISM_SYNTAX_MASM;
}

static unsigned line_hints(const PrismProgram *program, unsigned line)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    PrismLexer lexer;
    unsigned hints = 0;
    prism_lexer_init(&lexer, text, MIN(length, PRISM_MAX_LINE_SIZE), PRISM_SYNTAX_INTEL);
    while (lexer.token.kind != PRISM_TOKEN_END) {
        if (prism_lexer_take_word(&lexer, "ptr"))
            hints |= lexer.token.kind == '[' || lexer.token.kind == PRISM_TOKEN_NAME ? HINT_MASM : 0;
        else if (prism_lexer_take_word(&lexer, "offset"))
            hints |= lexer.token.kind == PRISM_TOKEN_NAME ? HINT_OFFSET : 0;
        else if (prism_lexer_take_word(&lexer, "rel"))
            hints |= lexer.token.kind == PRISM_TOKEN_NAME ? HINT_NASM : 0;
        else
            prism_lexer_next(&lexer);
    }
    return hints;
}

unsigned dialect_find_hints(const PrismProgram *program)
{
    unsigned hints = 0;
    for (unsigned i = 0; i < program->line_count; i++) {
        if (program->lines[i].kind == PRISM_LINE_INSTRUCTION && !prism_syntax_is_gnu(program->lines[i].syntax))
            hints |= line_hints(program, i);
    }
    return hints;
}
