/* C++ names as Compiler Explorer shows them: square(int), std::cout, int add<int>(int, int), vtable for Shape. */
#include "text/parsing/reading.h"

/* No real name goes beyond these, which keep a line of many '<' from taking quadratic time. */
enum {
    LONGEST_NAME = 4096,
    DEEPEST_NAME = 24,
};

static bool is_letter(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static bool has_at(const PrismLexer *lexer, uint32_t at, const char *text)
{
    return lexer->length - at >= strlen(text) && memcmp(lexer->text + at, text, strlen(text)) == 0;
}

/* Past the bracket that closes the one at `at`, or 0. */
static uint32_t skip_brackets(const PrismLexer *lexer, uint32_t at)
{
    static const char openers[] = "(<{[";
    static const char closers[] = ")>}]";
    char closer = closers[strchr(openers, lexer->text[at]) - openers];
    for (unsigned depth = 0; at < lexer->length && depth <= DEEPEST_NAME; at++) {
        char character = lexer->text[at];
        if (character && strchr(openers, character))
            depth++;
        else if (character && strchr(closers, character) && --depth == 0)
            return character == closer ? at + 1 : 0;
    }
    return 0;
}

/* In table(%rip) and table(,%rax,8), the parenthesis opens an address. */
static bool opens_parameters(const PrismLexer *lexer, uint32_t at)
{
    PrismLexer inside = *lexer;
    prism_lexer_seek(&inside, at + 1);
    return inside.token.kind == ')' || (inside.token.kind == PRISM_TOKEN_NAME && !prism_lexer_register(&inside));
}

static uint32_t skip_operator(const PrismLexer *lexer, uint32_t at)
{
    if (has_at(lexer, at, "()"))
        return at + 2;
    while (at < lexer->length && lexer->text[at] && !strchr("(;#", lexer->text[at]))
        at++;
    return at;
}

/* Template arguments, but not the operators <<, <= and <>. */
static bool opens_arguments(const PrismLexer *lexer, uint32_t at, bool is_certain)
{
    return has_at(lexer, at, "<") && !has_at(lexer, at, "<<") && !has_at(lexer, at, "<=") &&
           (is_certain || !has_at(lexer, at, "<>"));
}

/* Past one part that only C++ has, or 0. `is_certain` says that there was one before. */
static uint32_t skip_part(const PrismLexer *lexer, uint32_t at, bool is_certain)
{
    static const char *const words[] = {"::~", "::", " const", " for ", " name for ", " thunk to "};
    static const char *const remarks[] = {" [clone ", " [base ", " [complete ", " [deleting ", " (.", " (anonymous "};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (has_at(lexer, at, words[i]))
            return at + strlen(words[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        if (has_at(lexer, at, remarks[i]))
            return skip_brackets(lexer, at + 1);
    }
    bool opens = opens_arguments(lexer, at, is_certain) || has_at(lexer, at, "{lambda") || has_at(lexer, at, "[abi:") ||
                 (has_at(lexer, at, "(") && opens_parameters(lexer, at));
    return opens ? skip_brackets(lexer, at) : 0;
}

bool prism_lexer_widen_name(PrismLexer *lexer, bool may_have_type)
{
    uint32_t start = lexer->token.span.start;
    uint32_t end = 0;
    PrismLexer bounded = *lexer;
    bounded.length = MIN(lexer->length, start + LONGEST_NAME);

    for (uint32_t at = start; at < bounded.length;) {
        char character = lexer->text[at];
        uint32_t after = is_letter(character) ? 0 : skip_part(&bounded, at, end > 0);
        if (has_at(&bounded, at, "operator") && (at == start || !is_letter(lexer->text[at - 1])) &&
            !(at + 8 < bounded.length && is_letter(lexer->text[at + 8]))) {
            at = skip_operator(&bounded, at + strlen("operator"));
        } else if (after) {
            end = at = after;
            may_have_type &= character != '(';
        } else if (is_letter(character)) {
            end += end == at++;
        } else if (may_have_type && character && strchr(" *&", character)) {
            at++;
        } else {
            break;
        }
    }
    if (end <= prism_span_end(lexer->token.span) || strchr(": ", lexer->text[end - 1]))
        return false;
    lexer->token = (PrismToken){PRISM_TOKEN_NAME, prism_span_between(start, end)};
    return true;
}
