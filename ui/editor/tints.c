#include "editor/tints.h"

#include "document/explain.h"
#include "editor/matches.h"
#include "isa/register.h"
#include "text/lexer.h"

#define MOST_RECORD_BYTES 16

typedef struct {
    const char *text;
    size_t length;
    PrismTints *tints;
} TintedLine;

static TintedLine new_line(const char *text)
{
    size_t length = strlen(text);
    return (TintedLine){text, length, g_new0(PrismTints, length + 1)};
}

static void paint(TintedLine *line, size_t start, size_t end, PrismTint tint)
{
    for (size_t at = start; at < MIN(end, line->length); at++)
        line->tints[at] |= 1U << tint;
}

static bool is_directive_word(const PrismLexer *lexer)
{
    return PRISM_LEXER_IS_ANY(lexer, "bits", "org", "section", "segment", "global", "extern", "default", "align",
                              "times", "equ", "incbin", "struc", "istruc", "endstruc", "iend", "at", "db", "dw", "dd",
                              "dq", "dt", "dp", "do", "resb", "resw", "resd", "resq", "rest", "reso") ||
           PRISM_LEXER_IS_ANY(lexer, "dup", "proc", "endp", "end", "struct", "union", "ends", "typedef", "textequ",
                              "catstr", "macro", "endm", "exitm", "local", "rept", "repeat", "while", "for", "forc",
                              "irp", "irpc", "if", "ife", "ifdef", "ifndef", "ifb", "ifnb", "ifidn", "ifidni", "ifdif",
                              "ifdifi", "else", "elseif", "elseifdef", "elseifndef", "endif", "include", "includelib",
                              "invoke", "proto", "uses", "assume");
}

/* These return PRISM_TINT_COUNT for plain text. */
static PrismTint tint_of_name(const PrismProgram *program, const PrismLexer *lexer, bool is_first)
{
    const char *name = prism_lexer_text(lexer);
    size_t length = lexer->token.span.length;
    if (prism_lines_find_macro(program->source, name, length))
        return PRISM_TINT_MACRO;
    if (prism_register_find(name, length) || prism_lexer_is(lexer, "st"))
        return PRISM_TINT_REGISTER;
    return (is_first && name[0] == '.') || is_directive_word(lexer) ? PRISM_TINT_DIRECTIVE : PRISM_TINT_COUNT;
}

static PrismTint tint_of_token(const PrismProgram *program, const PrismLexer *lexer, bool is_first)
{
    switch (lexer->token.kind) {
    case PRISM_TOKEN_NAME: return tint_of_name(program, lexer, is_first);
    case PRISM_TOKEN_NUMBER:
    case PRISM_TOKEN_WIDE_NUMBER:
    case PRISM_TOKEN_FLOAT:
    case PRISM_TOKEN_NUMERIC_LABEL: return PRISM_TINT_NUMBER;
    case PRISM_TOKEN_STRING: return PRISM_TINT_STRING;
    case PRISM_TOKEN_REGISTER: return PRISM_TINT_REGISTER;
    default: return PRISM_TINT_COUNT;
    }
}

/* A sign and the token right after it that are one word, as in %macro, %%again, \count and $5. */
static PrismTint tint_of_pair(const PrismLexer *lexer, const PrismLexer *next, bool is_first)
{
    int sign = lexer->token.kind, kind = next->token.kind;
    if (next->token.span.start != prism_span_end(lexer->token.span) || kind < PRISM_TOKEN_NAME)
        return PRISM_TINT_COUNT;
    if (sign == '$' && kind == PRISM_TOKEN_NUMBER)
        return PRISM_TINT_NUMBER;
    bool is_parameter = sign == '%' && (kind != PRISM_TOKEN_NAME || prism_lexer_text(next)[0] == '$');
    return is_parameter || (sign == '%' && is_first) || sign == PRISM_TOKEN_MODULO_SIGNED || sign == '\\'
               ? PRISM_TINT_DIRECTIVE
               : PRISM_TINT_COUNT;
}

/* Paints the word at the lexer's token, and moves past it. Returns whether it was a label. */
static bool paint_word(TintedLine *line, const PrismProgram *program, PrismLexer *lexer, bool is_first)
{
    PrismLexer next = *lexer;
    prism_lexer_next(&next);
    PrismTint tint = tint_of_token(program, lexer, is_first);
    const char *brace = lexer->token.kind == '{'
                            ? memchr(prism_lexer_text(lexer), '}', MIN(line->length - lexer->token.span.start, 20))
                            : NULL;
    if (brace) {
        tint = PRISM_TINT_DIRECTIVE;
        prism_lexer_seek(&next, brace - line->text);
        prism_lexer_next(&next);
    } else if (is_first && next.token.kind == ':' && tint != PRISM_TINT_REGISTER) {
        tint = PRISM_TINT_LABEL;
        prism_lexer_next(&next);
    } else if (tint == PRISM_TINT_COUNT && (tint = tint_of_pair(lexer, &next, is_first)) != PRISM_TINT_COUNT) {
        prism_lexer_next(&next);
    }
    if (tint != PRISM_TINT_COUNT)
        paint(line, lexer->token.span.start, next.previous_end, tint);
    *lexer = next;
    return tint == PRISM_TINT_LABEL;
}

/* The lexer passes over a comment within the line. */
static void paint_gap(TintedLine *line, size_t start, size_t end)
{
    const char *comment = memchr(line->text + start, '/', end - start);
    if (comment)
        paint(line, comment - line->text, end, PRISM_TINT_COMMENT);
}

/* To the lexer, the C preprocessor's lines are comments. */
static size_t paint_c_directive(TintedLine *line, PrismSyntax syntax, size_t start)
{
    PrismLexer word;
    prism_lexer_init(&word, line->text, line->length, syntax);
    prism_lexer_seek(&word, start + 1);
    if (!prism_syntax_is_gnu(syntax) || line->text[start] != '#' || word.token.span.start != start + 1 ||
        !PRISM_LEXER_IS_ANY(&word, "include", "define", "undef", "ifdef", "ifndef", "if", "elif", "else", "endif",
                            "error"))
        return start;
    paint(line, start, prism_span_end(word.token.span), PRISM_TINT_DIRECTIVE);
    return prism_span_end(word.token.span);
}

/* In every syntax, C's comments may open a line. Returns where the code starts. */
static size_t paint_opening(TintedLine *line, PrismSyntax syntax, bool is_in_comment)
{
    size_t start = strspn(line->text, " \t");
    const char *word = line->text + start;
    if (!is_in_comment && !g_str_has_prefix(word, "/*") && !g_str_has_prefix(word, "//"))
        return paint_c_directive(line, syntax, start);
    const char *close = is_in_comment || word[1] == '*' ? strstr(word, "*/") : NULL;
    size_t end = close ? (size_t)(close + 2 - line->text) : line->length;
    paint(line, start, end, PRISM_TINT_COMMENT);
    return end;
}

static void paint_code(TintedLine *line, const PrismProgram *program, PrismSyntax syntax, bool is_in_comment)
{
    PrismLexer lexer;
    prism_lexer_init(&lexer, line->text, line->length, syntax);
    lexer.previous_end = paint_opening(line, syntax, is_in_comment);
    prism_lexer_seek(&lexer, lexer.previous_end);
    do {
        for (bool is_first = true; lexer.token.kind != PRISM_TOKEN_END;) {
            paint_gap(line, lexer.previous_end, lexer.token.span.start);
            is_first = paint_word(line, program, &lexer, is_first);
        }
        paint_gap(line, lexer.previous_end, lexer.token.span.start);
        lexer.previous_end = lexer.token.span.start;
    } while (prism_lexer_next_statement(&lexer));
    paint(line, lexer.token.span.start, line->length, PRISM_TINT_COMMENT);
}

static void paint_record(TintedLine *line)
{
    size_t bar = strcspn(line->text, "|"), colon = strcspn(line->text, ":");
    paint(line, 0, colon < bar ? colon + 1 : 0, PRISM_TINT_NUMBER);
    paint(line, bar, line->length, PRISM_TINT_COMMENT);
}

static void paint_fields(TintedLine *line, const PrismProgram *program, unsigned number)
{
    PrismField fields[MOST_RECORD_BYTES];
    const char *colon = strchr(line->text, ':');
    unsigned count = colon ? prism_document_line_fields(program, number, fields, MOST_RECORD_BYTES) : 0;
    size_t end = colon ? colon + 1 + strspn(colon + 1, " \t") - line->text : 0;
    for (unsigned i = 0; i < count; i++) {
        size_t start = end;
        for (unsigned digits = 2 * fields[i].size; digits > 0 && end < line->length; end++)
            digits -= g_ascii_isxdigit(line->text[end]);
        paint(line, start, end, MIN(PRISM_TINT_FIELD + fields[i].kind, PRISM_TINT_DATA));
    }
}

static void paint_problems(TintedLine *line, const PrismProgram *program, unsigned number)
{
    for (unsigned i = 0; i < program->problem_count && line->length > 0; i++) {
        const PrismDiagnostic *problem = &program->problems[i].diagnostic;
        if (problem->line != number + 1 || problem->severity == PRISM_SEVERITY_NOTE)
            continue;
        /* What is missing at the end is shown on the last character. */
        size_t start = MIN(MAX(problem->column, 1), line->length) - 1;
        start = g_utf8_find_prev_char(line->text, line->text + start + 1) - line->text;
        paint(line, start, start + MAX(problem->length, 1),
              problem->severity == PRISM_SEVERITY_ERROR ? PRISM_TINT_ERROR : PRISM_TINT_WARNING);
    }
}

PrismTints *prism_tints_of_line(const PrismProgram *program, unsigned number, const char *text, const char *sought)
{
    TintedLine line = new_line(text);
    size_t length = line.length;
    number = MIN(number, program->line_count - 1);
    unsigned flags = program->lines[number].flags;
    if (program->is_records)
        paint_record(&line);
    else if (length <= PRISM_MAX_LINE_SIZE)
        paint_code(&line, program, program->lines[number].syntax,
                   flags & PRISM_LINE_IN_COMMENT && !(flags & PRISM_LINE_CONTINUES));
    if (flags & PRISM_LINE_SKIPPED)
        paint(&line, 0, length, PRISM_TINT_SKIPPED);
    for (PrismTextMatch match = prism_match_next(text, sought); match.start;
         match = prism_match_next(match.end, sought))
        paint(&line, match.start - text, match.end - text, PRISM_TINT_MATCH);

    size_t assembled_length = 0;
    const char *assembled = prism_program_line_text(program, number, &assembled_length);
    if (assembled_length == length && memcmp(assembled, text, length) == 0) {
        if (program->is_records)
            paint_fields(&line, program, number);
        paint_problems(&line, program, number);
    }
    return line.tints;
}

PrismTints *prism_tints_of_text(const PrismProgram *program, const char *text)
{
    TintedLine line = new_line(text);
    paint_code(&line, program, program->syntax, false);
    return line.tints;
}
