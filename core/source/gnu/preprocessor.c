/* Finds the statements of a line that are the preprocessor's, and reads the directives that need no file of their own.
 */
#include "source/gnu/gnu.h"
#include "text/parser.h"

static bool read_else(Gnu *gnu, const char *operands, int variant)
{
    source_last_branch(gnu->source, ".else");
    return true;
}

static bool read_endif(Gnu *gnu, const char *operands, int variant)
{
    source_close_condition(gnu->source, ".endif");
    return true;
}

static bool read_rept(Gnu *gnu, const char *operands, int variant)
{
    int64_t count = 0;
    if (source_evaluate(gnu->source, text_of(operands), &count) && count < 0)
        source_fail(gnu->source, _("this count is %lld, but it cannot be negative"), (long long)count);
    GArray *body = gnu_collect(gnu, GNU_BLOCK_REPEAT);
    return body && source_repeat(gnu->source, ".rept", body, count);
}

static bool read_stray_end(Gnu *gnu, const char *operands, int variant)
{
    source_warn(gnu->source, _("there is no such block here to close"));
    return true;
}

/* To GNU as, a repetition is a macro too. */
static bool read_exitm(Gnu *gnu, const char *operands, int variant)
{
    const Frame *macro = source_find_frame(gnu->source, PRISM_ORIGIN_MACRO);
    const Frame *repetition = source_find_frame(gnu->source, PRISM_ORIGIN_REPEAT);
    if (macro || repetition)
        source_leave(gnu->source, !macro || (repetition && repetition > macro) ? repetition : macro);
    else
        source_warn(gnu->source, _("there is no such block here to leave"));
    return true;
}

static bool read_altmacro(Gnu *gnu, const char *operands, int variant)
{
    gnu->is_alternate = variant;
    return true;
}

static bool read_include(Gnu *gnu, const char *operands, int variant)
{
    size_t length = strlen(operands);
    if (length < 2 || *operands != '"' || operands[length - 1] != '"') {
        source_fail(gnu->source, _("expected a file's name in quotes"));
        gnu->source->setting.problems->lacks_definitions = true;
        return false;
    }
    g_autofree char *name = g_strndup(operands + 1, length - 2);
    if (!source_include(gnu->source, name, PRISM_INCLUDE_SOURCE))
        return false;
    c_preprocessor_pass_over_file(gnu->c);
    return true;
}

typedef struct {
    const char *name;
    GnuDirective *read;
    int variant;
    int block; /* the GnuBlock that it opens, or negated, closes */
} Directive;

static const Directive directives[] = {
    {".macro", gnu_read_macro, 0, GNU_BLOCK_MACRO},
    {".endm", read_stray_end, 0, -GNU_BLOCK_MACRO},
    {".exitm", read_exitm},
    {".purgem", gnu_read_purgem},
    {".altmacro", read_altmacro, true},
    {".noaltmacro", read_altmacro, false},
    {".rept", read_rept, 0, GNU_BLOCK_REPEAT},
    {".rep", read_rept, 0, GNU_BLOCK_REPEAT},
    {".irp", gnu_read_irp, 0, GNU_BLOCK_REPEAT},
    {".irep", gnu_read_irp, 0, GNU_BLOCK_REPEAT},
    {".irpc", gnu_read_irp, 1, GNU_BLOCK_REPEAT},
    {".irepc", gnu_read_irp, 1, GNU_BLOCK_REPEAT},
    {".endr", read_stray_end, 0, -GNU_BLOCK_REPEAT},
    {".include", read_include},
    {".if", gnu_read_if, GNU_IF_NOT | GNU_IF_ZERO},
    {".ifne", gnu_read_if, GNU_IF_NOT | GNU_IF_ZERO},
    {".ifeq", gnu_read_if, GNU_IF_ZERO},
    {".iflt", gnu_read_if, GNU_IF_NEGATIVE},
    {".ifge", gnu_read_if, GNU_IF_NOT | GNU_IF_NEGATIVE},
    {".ifgt", gnu_read_if, GNU_IF_POSITIVE},
    {".ifle", gnu_read_if, GNU_IF_NOT | GNU_IF_POSITIVE},
    {".ifdef", gnu_read_if, GNU_IF_DEFINED},
    {".ifndef", gnu_read_if, GNU_IF_NOT | GNU_IF_DEFINED},
    {".ifnotdef", gnu_read_if, GNU_IF_NOT | GNU_IF_DEFINED},
    {".ifb", gnu_read_if, GNU_IF_BLANK},
    {".ifnb", gnu_read_if, GNU_IF_NOT | GNU_IF_BLANK},
    {".ifc", gnu_read_if, GNU_IF_SAME},
    {".ifnc", gnu_read_if, GNU_IF_NOT | GNU_IF_SAME},
    {".ifeqs", gnu_read_if, GNU_IF_SAME_STRINGS},
    {".ifnes", gnu_read_if, GNU_IF_NOT | GNU_IF_SAME_STRINGS},
    {".elseif", gnu_read_elseif, GNU_IF_NOT | GNU_IF_ZERO},
    {".else", read_else},
    {".elsec", read_else},
    {".endif", read_endif},
    {".endc", read_endif},
};

typedef struct {
    Text word;        /* the first after its labels */
    const char *end;  /* of its operands and any comment */
    const char *next; /* where the line's next statement starts, or NULL */
    const Directive *directive;
    GnuMacro *macro;
    bool is_assignment;
} GnuStatement;

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && text_is_blank(*at))
        at++;
    return at;
}

static GnuStatement read_statement(const Gnu *gnu, const char *at)
{
    const char *end = text_end(gnu->source->text);
    GnuStatement statement = {.end = end};
    do {
        at = skip_blanks(at, end);
        statement.word = gnu_name(&at, end);
        at = skip_blanks(at, end);
    } while (at < end && *at == ':' && statement.word.length && ++at);
    statement.is_assignment = at < end && *at == '=';
    if (!statement.is_assignment) {
        statement.directive = name_table_find(gnu->directives, statement.word);
        statement.macro = name_table_find(gnu->macros, statement.word);
    }
    if (!memchr(at, ';', end - at))
        return statement;
    PrismLexer lexer;
    prism_lexer_init(&lexer, at, end - at, gnu->source->syntax);
    while (lexer.token.kind != PRISM_TOKEN_END)
        prism_lexer_next(&lexer);
    const char *separator = prism_lexer_text(&lexer);
    if (prism_lexer_next_statement(&lexer)) {
        statement.end = separator;
        statement.next = separator + 1;
    }
    return statement;
}

/* Cuts the line so that the statement has one of its own. Returns false if that is yet to come. */
static bool isolate(PrismSource *source, const GnuStatement *statement)
{
    const char *end = text_end(source->text);
    bool is_first = skip_blanks(source->text.at, end) == statement->word.at;
    if (!is_first)
        source_split(source, statement->word.at, statement->word.at);
    else if (statement->next && skip_blanks(statement->next, end) < end)
        source_split(source, statement->end, statement->next);
    return is_first;
}

/* One line may open and close several blocks, so the depth is counted here. */
static int find_end_of_block(PrismSource *source, Text line)
{
    Gnu *gnu = source->state;
    if (!c_preprocessor_read(gnu->c, true)) {
        source->text.length = 0;
        return 0;
    }
    for (GnuStatement statement = {.next = source->text.at}; statement.next;) {
        statement = read_statement(gnu, statement.next);
        int block = statement.directive ? statement.directive->block : 0;
        if (block == -gnu->block && gnu->depth == 0)
            return isolate(source, &statement) ? -1 : 0;
        gnu->depth += (block == gnu->block) - (block == -gnu->block);
    }
    return 0;
}

GArray *gnu_collect(Gnu *gnu, GnuBlock block)
{
    gnu->block = block;
    gnu->depth = 0;
    return source_collect(gnu->source, find_end_of_block, block == GNU_BLOCK_MACRO ? ".endm" : ".endr");
}

static bool concerns_registers(const Gnu *gnu, const GnuStatement *statement)
{
    Text word = statement->word;
    bool may_define = statement->is_assignment || (word.length && *word.at == '.' && word.length <= strlen(".equiv"));
    return prism_syntax_is_gnu(gnu->source->syntax) && word.length &&
           (g_hash_table_size(gnu->registers) ||
            (may_define && gnu_names_register(gnu, text_between(word.at, statement->end))));
}

/* Under a false condition, only conditions count. */
static bool is_for_us(const PrismSource *source, const GnuStatement *statement)
{
    GnuDirective *read = statement->directive ? statement->directive->read : NULL;
    if (!source->is_skipping)
        return read || statement->macro || concerns_registers(source->state, statement);
    return read == gnu_read_if || read == gnu_read_elseif || read == read_else || read == read_endif;
}

/* On x86, a slash at the start of a line opens a comment. So does a semicolon that someone wrote there, though not for
 * GNU as, while one that a macro made only ends an empty statement. */
static void pass_over_start(PrismSource *source)
{
    const char *end = text_end(source->text);
    const char *at = skip_blanks(source->text.at, end);
    if (at < end && *at == '/' && (at + 1 == end || at[1] != '*'))
        source->text = text_between(end, end);
    if (at == end || *at != ';' || !prism_syntax_is_gnu(source->syntax))
        return;
    while (at < end && (*at == ';' || text_is_blank(*at)))
        at++;
    PrismParser parser = {.mode = source->survey.mode};
    prism_lexer_init(&parser.lexer, at, end - at, source->syntax);
    bool is_written = source->origin.kind <= PRISM_ORIGIN_INCLUDE && end == source->origin.text + source->origin.length;
    if (!is_written)
        source->text = text_between(at, end);
    else if (!source->is_skipping && prism_parser_at_instruction(&parser))
        source_warn(source, _("this is taken as a comment, but GNU as would assemble it; start a comment with '#'"));
    if (is_written)
        source->text = text_between(end, end);
}

static bool read_line(PrismSource *source)
{
    Gnu *gnu = source->state;
    if (!c_preprocessor_read(gnu->c, false))
        return false;
    pass_over_start(source);

    GnuStatement statement = read_statement(gnu, source->text.at);
    while (statement.next && !is_for_us(source, &statement))
        statement = read_statement(gnu, statement.next);
    if (!is_for_us(source, &statement) || !isolate(source, &statement))
        return true;
    if (!statement.directive && !statement.macro)
        return gnu_replace_registers(gnu, statement.word.at);

    g_autofree char *operands = gnu_scrub(text_between(text_end(statement.word), statement.end), source->syntax);
    if (statement.directive)
        statement.directive->read(gnu, operands, statement.directive->variant);
    else
        gnu_call(gnu, statement.macro, operands);
    return false;
}

static int continues(PrismSource *source, Text line, Text next)
{
    if (c_preprocessor_continues(((Gnu *)source->state)->c))
        return line.length - 1;
    return prism_syntax_is_gnu(source->syntax) ? -1 : source_continues_after_backslash(source, line, next);
}

/* Outside a .S file, -D does what `as --defsym` does. */
static void define_symbols(PrismSource *source)
{
    const GPtrArray *definitions = source->setting.definitions;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < definitions->len; i++) {
        const char *name = definitions->pdata[i];
        g_string_append_printf(lines, strchr(name, '=') ? "%s\n" : "%s=1\n", name);
    }
    if (lines->len)
        source_push_text(source, PRISM_ORIGIN_HEADER, NULL, (Text){lines->str, lines->len});
}

static void *start(PrismSource *source)
{
    Gnu gnu = {source, c_preprocessor_new(source), name_table_new(NULL), gnu_new_macros(),
               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++)
        name_table_set(gnu.directives, text_of(directives[i].name), (void *)&directives[i]);
    if (!c_preprocessor_is_certain(gnu.c))
        define_symbols(source);
    return g_memdup2(&gnu, sizeof gnu);
}

static void finish(void *state)
{
    Gnu *gnu = state;
    c_preprocessor_free(gnu->c);
    name_table_free(gnu->directives);
    name_table_free(gnu->macros);
    g_hash_table_unref(gnu->registers);
    g_free(gnu);
}

const Preprocessor gnu_preprocessor = {start, finish, continues, read_line};
