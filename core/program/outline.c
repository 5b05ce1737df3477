#include "program/outline.h"

typedef struct {
    unsigned index; /* among the children */
    guint hash;     /* of the text */
} OutlineTurn;

static PrismOrigin origin_of(const PrismProgram *program, unsigned line)
{
    return prism_lines_origin(program->source, line);
}

unsigned prism_outline_parent(const PrismProgram *program, unsigned line)
{
    PrismOrigin origin = origin_of(program, line);
    if (origin.caller != PRISM_NO_LINE || origin.kind != PRISM_ORIGIN_FILE)
        return origin.caller;
    return prism_lines_file(program->source, origin.file)->link_number - 1;
}

unsigned prism_outline_root(const PrismProgram *program, unsigned line)
{
    while (line != PRISM_NO_LINE && line >= program->line_count)
        line = prism_outline_parent(program, line);
    return line;
}

bool prism_outline_holds(const PrismProgram *program, unsigned top, unsigned line)
{
    while (line != PRISM_NO_LINE && line != top)
        line = prism_outline_parent(program, line);
    return line != PRISM_NO_LINE;
}

static unsigned line_at(const PrismProgram *program, unsigned position)
{
    return position < program->source->sequence_length ? program->source->sequence[position] : PRISM_NO_LINE;
}

/* Linked files are read after the text. */
static unsigned first_linked(const PrismProgram *program, unsigned line)
{
    bool links = false;
    for (unsigned file = 1; file < program->source->files->len; file++)
        links |= prism_lines_file(program->source, file)->link_number == line + 1;
    unsigned position = program->lines[program->line_count - 1].position, found;
    while (links && (found = line_at(program, ++position)) != PRISM_NO_LINE) {
        if (prism_outline_parent(program, found) == line)
            return found;
    }
    return PRISM_NO_LINE;
}

unsigned prism_outline_first(const PrismProgram *program, unsigned line)
{
    if (!(program->lines[line].flags & PRISM_LINE_EXPANDED))
        return line < program->line_count ? first_linked(program, line) : PRISM_NO_LINE;
    unsigned next = line_at(program, program->lines[line].position + 1);
    return next != PRISM_NO_LINE && origin_of(program, next).caller == line ? next : PRISM_NO_LINE;
}

static unsigned next_under(const PrismProgram *program, unsigned top, unsigned line)
{
    unsigned next = line_at(program, program->lines[line].position + 1);
    return prism_outline_holds(program, top, next) ? next : PRISM_NO_LINE;
}

#define FOR_EACH_UNDER(line, program, top)                                                                             \
    for (unsigned(line) = prism_outline_first(program, top); (line) != PRISM_NO_LINE;                                  \
         (line) = next_under(program, top, line))

bool prism_outline_is_call(const PrismProgram *program, unsigned line)
{
    FOR_EACH_UNDER (under, program, line) {
        if (origin_of(program, under).kind != PRISM_ORIGIN_REWRITE)
            return true;
    }
    return program->lines[line].flags & PRISM_LINE_EXPANDED && prism_outline_first(program, line) == PRISM_NO_LINE;
}

unsigned prism_outline_as_written(const PrismProgram *program, unsigned line)
{
    if (line == PRISM_NO_LINE || origin_of(program, line).kind != PRISM_ORIGIN_REWRITE)
        return line;
    unsigned parent = prism_outline_parent(program, line);
    return prism_outline_is_call(program, parent) ? line : parent;
}

bool prism_outline_find_definition(const PrismProgram *program, unsigned line, PrismOrigin *place)
{
    *place = (PrismOrigin){.kind = PRISM_ORIGIN_REWRITE};
    FOR_EACH_UNDER (under, program, line) {
        *place = origin_of(program, under);
        if (place->kind == PRISM_ORIGIN_REWRITE)
            continue;
        if (place->kind == PRISM_ORIGIN_FILE || place->kind == PRISM_ORIGIN_INCLUDE)
            place->number = 0;
        return place->kind != PRISM_ORIGIN_DIRECTIVE;
    }
    return false;
}

char *prism_outline_caption(const PrismProgram *program, unsigned line)
{
    PrismOrigin origin = origin_of(program, line);
    /* A repetition hangs under the line that ends it, which says little without the lines before. */
    unsigned first = line < program->line_count ? PRISM_NO_LINE : prism_outline_first(program, line);
    if (first != PRISM_NO_LINE && origin_of(program, first).kind == PRISM_ORIGIN_REPEAT)
        return g_strconcat(origin_of(program, first).name, " …", NULL);
    g_autoptr(GString) caption = g_string_new(NULL);
    bool has_quote = false;
    for (const char *at = origin.text; at < origin.text + origin.length; at++) {
        has_quote |= *at == '"' || *at == '\'' || *at == '`';
        bool is_space = *at == ' ' || g_ascii_iscntrl(*at);
        if (!is_space || has_quote || (caption->len && caption->str[caption->len - 1] != ' '))
            g_string_append_c(caption, is_space ? ' ' : *at);
    }
    return g_strchomp(g_utf8_make_valid(caption->str, -1));
}

static bool is_worth_showing(const PrismProgram *program, unsigned line)
{
    return program->lines[line].size || program->lines[line].flags & (PRISM_LINE_HAS_LABEL | PRISM_LINE_HAS_ERROR);
}

bool prism_outline_has_children(const PrismProgram *program, unsigned line)
{
    FOR_EACH_UNDER (under, program, line) {
        if (is_worth_showing(program, under))
            return true;
    }
    return false;
}

static bool is_shown(const PrismProgram *program, unsigned line)
{
    return line_at(program, program->lines[line].position) == line &&
           (is_worth_showing(program, line) || prism_outline_has_children(program, line));
}

GArray *prism_outline_children(const PrismProgram *program, unsigned line)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(unsigned));
    FOR_EACH_UNDER (under, program, line) {
        if (prism_outline_parent(program, under) == line && is_shown(program, under))
            g_array_append_val(children, under);
    }
    return children;
}

unsigned prism_outline_shown(const PrismProgram *program, unsigned line)
{
    while (line != PRISM_NO_LINE && line >= program->line_count && !is_shown(program, line))
        line = prism_outline_parent(program, line);
    return line;
}

GArray *prism_outline_statements(const PrismProgram *program, unsigned line)
{
    GArray *statements = g_array_new(FALSE, FALSE, sizeof(unsigned));
    FOR_EACH_UNDER (under, program, line) {
        if (program->lines[under].size && !(program->lines[under].flags & PRISM_LINE_EXPANDED))
            g_array_append_val(statements, under);
    }
    return statements;
}

static guint hash_of(const PrismProgram *program, unsigned line)
{
    PrismOrigin origin = origin_of(program, line);
    g_autoptr(GBytes) text = g_bytes_new_static(origin.text, origin.length);
    return g_bytes_hash(text);
}

GArray *prism_outline_path(const PrismProgram *program, unsigned line)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(OutlineTurn));
    for (unsigned parent; (parent = prism_outline_parent(program, line)) != PRISM_NO_LINE; line = parent) {
        g_autoptr(GArray) children = prism_outline_children(program, parent);
        OutlineTurn turn = {0, hash_of(program, line)};
        while (turn.index < children->len && g_array_index(children, unsigned, turn.index) != line)
            turn.index++;
        g_array_prepend_val(path, turn);
    }
    return path;
}

/* The nearest child with the same text, as when a line was added to the macro. Failing that, the one at the same
 * place, as when the call has other arguments. */
static unsigned take_turn(const PrismProgram *program, unsigned line, OutlineTurn turn)
{
    g_autoptr(GArray) children = prism_outline_children(program, line);
    for (unsigned distance = 0; distance <= MAX(turn.index, children->len); distance++) {
        for (int side = 1; side >= -1; side -= 2) {
            unsigned index = turn.index + side * distance;
            if (index < children->len && hash_of(program, g_array_index(children, unsigned, index)) == turn.hash)
                return g_array_index(children, unsigned, index);
        }
    }
    return turn.index < children->len ? g_array_index(children, unsigned, turn.index) : PRISM_NO_LINE;
}

unsigned prism_outline_follow(const PrismProgram *program, unsigned root, const GArray *path)
{
    unsigned line = root < program->line_count ? root : PRISM_NO_LINE;
    for (unsigned i = 0; i < path->len && line != PRISM_NO_LINE; i++)
        line = take_turn(program, line, g_array_index(path, OutlineTurn, i));
    return line;
}

unsigned prism_outline_counterpart(const PrismProgram *program, const PrismProgram *loaded, unsigned line)
{
    unsigned root = prism_outline_root(loaded, line), same = line;
    if (root >= program->line_count)
        return PRISM_NO_LINE;
    for (size_t i = 0; i < G_N_ELEMENTS(loaded->header); i++)
        same -= line > loaded->header[i].first ? loaded->header[i].count : 0;
    /* A condition on an address could make the two differ. */
    return same < program->source->count && prism_outline_root(program, same) == root ? same : root;
}

bool prism_programs_have_same_source(const PrismProgram *a, const PrismProgram *b)
{
    bool is_same = a->source->files->len == b->source->files->len;
    for (unsigned file = 0; is_same && a != b && file < a->source->files->len; file++)
        is_same = g_bytes_equal(prism_lines_file(a->source, file)->text, prism_lines_file(b->source, file)->text);
    return is_same;
}
