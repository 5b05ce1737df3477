#include "source/preprocessing/preprocessor.h"

static const Preprocessor plain_preprocessor = {.continues = source_continues_after_backslash};

static const Preprocessor no_preprocessor;

static const Preprocessor *const preprocessors[] = {
    [PRISM_DIALECT_PLAIN] = &plain_preprocessor, [PRISM_DIALECT_NASM] = &nasm_preprocessor,
    [PRISM_DIALECT_MASM] = &masm_preprocessor,   [PRISM_DIALECT_GNU] = &gnu_preprocessor,
    [PRISM_DIALECT_Y86] = &no_preprocessor,      [PRISM_DIALECT_FASM] = &plain_preprocessor,
};

PrismSource *prism_source_new(const PrismSourceSetting *setting, unsigned file, const PrismSurvey *survey)
{
    bool has_definitions = setting->definitions->len > 0;
    PrismSource *source = g_new(PrismSource, 1);
    *source = (PrismSource){
        *setting,
        *survey,
        survey->syntax,
        .preprocessor = preprocessors[!survey->dialect && has_definitions ? PRISM_DIALECT_NASM : survey->dialect],
        .frames = g_array_new(FALSE, FALSE, sizeof(Frame)),
        .conditions = source_new_conditions(),
        .has_ended = survey->dialect == PRISM_DIALECT_FASM,
    };
    source_push_file(source, file, PRISM_ORIGIN_FILE);
    if (source->preprocessor->start)
        source->state = source->preprocessor->start(source);
    return source;
}

void prism_source_finish(PrismSource *source)
{
    while (source->frames->len > 0)
        source_pop(source);
    if (source->preprocessor->finish)
        source->preprocessor->finish(source->state);
    g_array_unref(source->frames);
    g_array_unref(source->conditions);
    g_free(source);
}

static void push_insertion(PrismSource *source)
{
    const Frame *frame = &g_array_index(source->frames, Frame, 0);
    for (PrismInsertion *insertion = source->setting.insertions;
         source->frames->len == 1 && insertion < source->setting.insertions + 2; insertion++) {
        if (!insertion->text || insertion->first || (frame->at && insertion->before > frame->next))
            continue;
        insertion->first = source->setting.lines->count;
        source_push_text(source, PRISM_ORIGIN_HEADER, NULL, text_of(insertion->text));
        insertion->count = g_array_index(source->frames, Frame, 1).body->len;
    }
}

static bool fetch(PrismSource *source)
{
    while (source->frames->len > 0) {
        if (source->setting.insertions)
            push_insertion(source);
        if (source_fetch(source))
            return true;
        source_pop(source);
    }
    return false;
}

/* Whether the assembler is to read the current line. */
static bool preprocess(PrismSource *source)
{
    if (source->origin.kind == PRISM_ORIGIN_HEADER)
        return true;
    if (source->has_ended || source->text.length == 0)
        return false;
    if (source->text.length > PRISM_MAX_LINE_SIZE)
        return source_fail(source, _("this line is longer than %u MiB"), PRISM_MAX_LINE_SIZE >> 20);
    if (!source->preprocessor->read)
        return true;

    unsigned line = source->line;
    bool was_skipping = source->is_skipping;
    bool is_passed = source->preprocessor->read(source) && !was_skipping && !source->has_ended;
    if (is_passed || line == PRISM_NO_LINE)
        return is_passed;
    PrismLine *all = source->setting.lines->all;
    if (was_skipping && source->is_skipping) {
        all[line].flags |= PRISM_LINE_SET_ASIDE | PRISM_LINE_SKIPPED;
    } else if (!(all[line].flags & PRISM_LINE_IN_COMMENT)) {
        all[line].kind = PRISM_LINE_DIRECTIVE;
        if (source->line != PRISM_NO_LINE && !(all[source->line].flags & PRISM_LINE_IN_COMMENT))
            all[source->line].kind = PRISM_LINE_DIRECTIVE;
    }
    return false;
}

/* A line that is known by its first text keeps that, and expands into the new one. */
static void start_line(PrismSource *source, PrismLexer *lexer)
{
    PrismOrigin *origin = &source->origin;
    bool is_rewritten = text_end(source->text) != origin->text + origin->length;
    if (is_rewritten && source->line != PRISM_NO_LINE) {
        source->setting.lines->all[source->line].flags |= PRISM_LINE_EXPANDED;
        *origin = (PrismOrigin){.number = origin->number, source->line, origin->file, PRISM_ORIGIN_REWRITE};
        source->line = PRISM_NO_LINE;
    }
    unsigned line = source_line(source);
    source->setting.lines->all[line].kind = PRISM_LINE_EMPTY;
    prism_lexer_init(lexer, origin->text, origin->length,
                     origin->kind == PRISM_ORIGIN_HEADER ? PRISM_SYNTAX_NASM : source->syntax);
    if (source->text.at != origin->text)
        prism_lexer_seek(lexer, source->text.at - origin->text);
}

unsigned prism_source_next(PrismSource *source, PrismLexer *lexer)
{
    while (fetch(source)) {
        if (preprocess(source)) {
            start_line(source, lexer);
            return source->line;
        }
    }
    return PRISM_NO_LINE;
}

void prism_source_set_syntax(PrismSource *source, PrismSyntax syntax)
{
    source->syntax = syntax;
}

void prism_source_generate(PrismSource *source, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    source_push_text(source, PRISM_ORIGIN_DIRECTIVE, name, text_of(text));
}

void prism_source_end(PrismSource *source)
{
    source->has_ended = true;
}

GBytes *prism_source_read_bytes(PrismSource *source, const char *name, const char **refusal)
{
    int file = prism_includes_open(source->setting.includes, name, source->origin.file, PRISM_INCLUDE_BYTES, refusal);
    return file < 0 ? NULL : prism_lines_file(source->setting.lines, file)->text;
}
