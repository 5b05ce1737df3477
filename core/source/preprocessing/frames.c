/* The stack of files and bodies that are being read, and the taking of lines from them. */
#include "source/debugger.h"
#include "source/preprocessing/preprocessor.h"
#include "text/expression.h"

static Frame *top_frame(const PrismSource *source)
{
    return &g_array_index(source->frames, Frame, source->frames->len - 1);
}

static bool is_document(const Frame *frame)
{
    return frame->kind == PRISM_ORIGIN_FILE && frame->file == 0;
}

GArray *source_new_body(void)
{
    return g_array_new(FALSE, FALSE, sizeof(WrittenLine));
}

static void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->body, g_array_unref);
    if (frame->free_data)
        frame->free_data(frame->data);
}

bool source_push(PrismSource *source, Frame frame)
{
    if (source->frames->len > PRISM_MAX_NESTING) {
        frame_clear(&frame);
        return source_give_up(source,
                              frame.kind == PRISM_ORIGIN_INCLUDE
                                  ? _("files are included more than %d deep; does one include itself?")
                                  : _("macros are nested more than %d deep"),
                              PRISM_MAX_NESTING);
    }
    bool has_caller = frame.kind != PRISM_ORIGIN_FILE && frame.kind != PRISM_ORIGIN_HEADER;
    frame.caller = has_caller ? source_line(source) : PRISM_NO_LINE;
    if (has_caller)
        source->setting.lines->all[frame.caller].flags |= PRISM_LINE_EXPANDED;
    frame.conditions = source->conditions->len;
    g_array_append_val(source->frames, frame);
    return true;
}

bool source_push_file(PrismSource *source, unsigned file, PrismOriginKind kind)
{
    const PrismLines *lines = source->setting.lines;
    size_t size = lines->document_length;
    const char *text = file ? g_bytes_get_data(prism_lines_file(lines, file)->text, &size) : lines->document;
    text = size ? text : "";
    return source_push(
        source, (Frame){kind, .at = text, .end = text + size, .file = file, .has_slash = memchr(text, '/', size)});
}

bool source_push_text(PrismSource *source, PrismOriginKind kind, const char *name, Text text)
{
    GArray *body = source_new_body();
    text = source_keep(source, text.at, text.length);
    for (const char *at = text.at, *end; at < text_end(text); at = end + 1) {
        end = strchrnul(at, '\n');
        WrittenLine line = {text_between(at, end), source->origin.number, source->origin.file};
        g_array_append_val(body, line);
    }
    return source_push(source, (Frame){kind, name, body});
}

bool source_include(PrismSource *source, const char *name, PrismIncludeKind kind)
{
    const char *refusal;
    int file = prism_includes_open(source->setting.includes, name, source->origin.file, kind, &refusal);
    source->setting.problems->lacks_definitions |= file < 0;
    return file < 0 ? source_fail(source, "%s", refusal) : source_push_file(source, file, PRISM_ORIGIN_INCLUDE);
}

bool source_repeat(PrismSource *source, const char *name, GArray *body, int64_t count)
{
    if (count > 0 && count <= PRISM_MAX_REPETITIONS && body->len > 0)
        return source_push(source, (Frame){PRISM_ORIGIN_REPEAT, name, body, count - 1});
    g_array_unref(body);
    return count <= PRISM_MAX_REPETITIONS ||
           source_give_up(source, _("a block can be repeated at most %d times"), PRISM_MAX_REPETITIONS);
}

void source_pop(PrismSource *source)
{
    Frame *frame = top_frame(source);
    if (frame->in_comment && !source->has_ended)
        prism_problems_say(source->setting.problems, frame->comment_line, PRISM_SEVERITY_ERROR, "%s",
                           _("this comment is never closed"));
    source_drop_conditions(source, frame->conditions, !source->has_ended);
    frame_clear(frame);
    g_array_set_size(source->frames, source->frames->len - 1);
}

Frame *source_find_frame(PrismSource *source, PrismOriginKind kind)
{
    for (unsigned i = source->frames->len; i-- > 0;) {
        if (g_array_index(source->frames, Frame, i).kind == kind)
            return &g_array_index(source->frames, Frame, i);
    }
    return NULL;
}

void source_leave(PrismSource *source, const Frame *frame)
{
    unsigned index = frame - &g_array_index(source->frames, Frame, 0);
    source_drop_conditions(source, frame->conditions, false);
    while (source->frames->len > index)
        source_pop(source);
}

static Text peek_line(const Frame *frame, const char **next)
{
    const char *start = frame->at;
    const char *end = memchr(start, '\n', frame->end - start);
    *next = end ? end + 1 : NULL;
    end = end ? end : frame->end;
    return text_between(start, end - (end > start && end[-1] == '\r'));
}

static Text take_line(Frame *frame)
{
    Text text = peek_line(frame, &frame->at);
    frame->next++;
    return text;
}

int source_continues_after_backslash(PrismSource *source, Text line, Text next)
{
    if (!line.length || line.at[line.length - 1] != '\\')
        return -1;
    PrismLexer lexer;
    prism_lexer_init(&lexer, line.at, line.length, PRISM_SYNTAX_NASM);
    prism_lexer_next_statement(&lexer);
    return lexer.token.span.start == line.length ? (int)line.length - 1 : -1;
}

static int continued_length(PrismSource *source, const Frame *frame, Text line)
{
    /* Nearly every line is ruled out by how it ends. */
    if (!frame->at || !source->preprocessor->continues || line.length > PRISM_MAX_LINE_SIZE ||
        (source->survey.dialect != PRISM_DIALECT_MASM && (!line.length || line.at[line.length - 1] != '\\')))
        return -1;
    const char *after;
    return source->preprocessor->continues(source, line, peek_line(frame, &after));
}

/* Continued lines count as the first of them. */
static void join_lines(PrismSource *source, Frame *frame)
{
    Text line = source->text;
    int length = continued_length(source, frame, line);
    if (length < 0)
        return;
    g_autoptr(GString) joined = g_string_new(NULL);
    for (; length >= 0; length = continued_length(source, frame, line)) {
        g_string_append_len(joined, line.at, length);
        if (is_document(frame))
            source->setting.lines->all[frame->next].flags |= PRISM_LINE_IN_COMMENT | PRISM_LINE_CONTINUES;
        line = take_line(frame);
    }
    text_append(joined, line);
    source_rewrite(source, joined->str, joined->len);
}

static bool starts_with(Text text, const char *start)
{
    return text.length >= 2 && text.at[0] == start[0] && text.at[1] == start[1];
}

void source_flag_line(PrismSource *source, PrismLineFlags flag)
{
    if (source->line != PRISM_NO_LINE)
        source->setting.lines->all[source->line].flags |= flag;
}

/* The lexer knows C's comments only in GNU's syntaxes and within a line. Elsewhere they may open a line. */
static void skip_comments(PrismSource *source, Frame *frame)
{
    source_flag_line(source, frame->in_comment ? PRISM_LINE_IN_COMMENT : 0);
    for (Text *text = &source->text;;) {
        Text rest = text_trim(*text);
        if (!frame->in_comment && starts_with(rest, "//"))
            *text = (Text){text_end(*text), 0};
        if (!frame->in_comment && !starts_with(rest, "/*"))
            break;
        if (!frame->in_comment) {
            frame->comment_line = source_line(source);
            rest = text_between(rest.at + 2, text_end(rest));
        }
        const char *close = memmem(rest.at, rest.length, "*/", 2);
        frame->in_comment = !close;
        *text = text_between(close ? close + 2 : text_end(*text), text_end(*text));
        if (!close)
            return;
    }
    if (!prism_syntax_is_gnu(source->syntax) || !memmem(source->text.at, source->text.length, "/*", 2))
        return;
    PrismLexer lexer;
    prism_lexer_init(&lexer, source->text.at, source->text.length, source->syntax);
    while (prism_lexer_next_statement(&lexer))
        continue;
    frame->in_comment = starts_with(text_between(prism_lexer_text(&lexer), text_end(source->text)), "/*");
    frame->comment_line = frame->in_comment ? source_line(source) : 0;
}

static void skip_address(PrismSource *source)
{
    PrismDebuggerPrefix prefix = prism_debugger_read(source->text.at, source->text.length);
    uint32_t skipped = prefix.is_heading ? source->text.length : prefix.length;
    source_flag_line(source, prefix.length ? PRISM_LINE_HAS_ADDRESS : 0);
    source->text = text_between(source->text.at + skipped, text_end(source->text));
}

static void make_current(PrismSource *source, const Frame *frame, WrittenLine line)
{
    source->text = line.text;
    source->origin =
        (PrismOrigin){line.text.at, frame->name, line.text.length, line.number, frame->caller, line.file, frame->kind};
    source->line = PRISM_NO_LINE;
}

/* The lines that continued an earlier one come after what that expanded into. */
static void enter_own_lines(PrismSource *source, unsigned end)
{
    while (source->next_own_line < end)
        prism_lines_append_to_sequence(source->setting.lines, source->next_own_line++);
}

static bool fetch_from_file(PrismSource *source, Frame *frame)
{
    if (is_document(frame))
        enter_own_lines(source, frame->next + (frame->at != NULL));
    if (!frame->at)
        return false;
    unsigned number = frame->next;
    make_current(source, frame, (WrittenLine){take_line(frame), number, frame->file});
    if (is_document(frame))
        source->line = number;

    if (source->has_ended) {
        source_flag_line(source, PRISM_LINE_IN_COMMENT);
        return true;
    }
    /* Y86's comments all end with their line. */
    if (frame->in_comment || (frame->has_slash && source->survey.dialect != PRISM_DIALECT_Y86 &&
                              memchr(source->text.at, '/', source->text.length)))
        skip_comments(source, frame);
    if (source->survey.is_listing && source->text.length <= PRISM_MAX_LINE_SIZE)
        skip_address(source);
    join_lines(source, frame);
    return true;
}

static bool fetch_from_body(PrismSource *source, Frame *frame)
{
    if (frame->next == frame->body->len && frame->repeats > 0) {
        frame->repeats--;
        frame->next = 0;
    }
    if (frame->next == frame->body->len)
        return false;
    make_current(source, frame, g_array_index(frame->body, WrittenLine, frame->next++));
    return true;
}

static bool count_line(PrismSource *source)
{
    return ++source->expanded_lines <= PRISM_MAX_EXPANDED_LINES ||
           source_give_up(source, _("macros, repetitions and included files make more than %d lines"),
                          PRISM_MAX_EXPANDED_LINES);
}

void source_split(PrismSource *source, const char *end, const char *rest)
{
    PrismOrigin *origin = &source->origin;
    if (origin->kind != PRISM_ORIGIN_REWRITE) {
        unsigned whole = source_line(source);
        source_flag_line(source, PRISM_LINE_EXPANDED);
        *origin = (PrismOrigin){.number = origin->number, whole, origin->file, PRISM_ORIGIN_REWRITE};
        source->line = PRISM_NO_LINE;
    }
    origin->text = rest;
    origin->length = text_end(source->text) - rest;
    top_frame(source)->rest = *origin;
    source->text = text_between(source->text.at, end);
    origin->text = source->text.at;
    origin->length = source->text.length;
}

bool source_fetch(PrismSource *source)
{
    Frame *frame = top_frame(source);
    if (frame->rest.text && !source->has_ended) {
        source->origin = frame->rest;
        source->text = (Text){g_steal_pointer(&frame->rest.text), frame->rest.length};
        source->line = PRISM_NO_LINE;
        return count_line(source);
    }
    if (frame->kind == PRISM_ORIGIN_FILE)
        return fetch_from_file(source, frame);
    if (source->has_ended && frame->kind != PRISM_ORIGIN_HEADER)
        return false;
    if (!(frame->body ? fetch_from_body(source, frame) : fetch_from_file(source, frame)))
        return false;
    return count_line(source) && source_spend(source, source->text.length);
}

GArray *source_collect(PrismSource *source, Nesting *nesting, const char *closer)
{
    unsigned opener = source_line(source);
    g_autoptr(GArray) body = source_new_body();
    Frame *frame = top_frame(source);
    /* A block cannot reach into the next round of a repetition. */
    for (int depth = 1; (frame->rest.text || !frame->body || frame->next < frame->body->len) && source_fetch(source);) {
        depth += nesting(source, source->text);
        if (depth == 0)
            return g_steal_pointer(&body);
        WrittenLine line = {source->text, source->origin.number, source->origin.file};
        if (text_trim(line.text).length)
            g_array_append_val(body, line);
        source_flag_line(source, PRISM_LINE_SET_ASIDE);
    }
    if (!source->has_ended)
        prism_problems_say(source->setting.problems, opener, PRISM_SEVERITY_ERROR,
                           _("this block is never closed with '%s'"), closer);
    source->setting.problems->lacks_definitions = true;
    return NULL;
}
