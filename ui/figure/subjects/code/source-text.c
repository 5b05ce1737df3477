#include "figure/subjects/code/source-text.h"

#define TAB_WIDTH 8
#define TIGHT_INDENT 2
/* In bytes. What is left out is marked with an ellipsis. */
#define MOST_TEXT 1000

char *prism_source_text(const PrismProgram *program, unsigned line, bool is_tight, size_t *comment_start)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    const char *at = text, *end = text + length;
    /* A record's address and bytes have columns of their own. */
    const char *bar = program->is_records ? memchr(text, '|', length) : NULL;
    if (bar)
        at = bar + 1;
    while (end > at && g_ascii_isspace(end[-1]))
        end--;

    const char *comment = text + prism_program_line_parts(program, line).comment_start;
    if (bar) {
        const char *mark = memchr(at, '#', MAX(end - at, 0));
        comment = mark ? mark : end;
    }
    GString *shown = g_string_new(NULL);
    *comment_start = 0;
    bool is_quoted = false;
    for (unsigned column = 0; at < end && shown->len < MOST_TEXT; at = g_utf8_next_char(at)) {
        unsigned width = *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
        is_quoted |= at < comment && strchr("\"'`", *at);
        if (is_tight && !is_quoted && g_ascii_isspace(*at))
            width = column == 0 ? TIGHT_INDENT : shown->str[shown->len - 1] != ' ';
        for (unsigned i = 0; i < width; i++)
            g_string_append_unichar(shown, g_ascii_iscntrl(*at) ? ' ' : g_utf8_get_char(at));
        column += width;
        if (at < comment)
            *comment_start = shown->len;
    }
    if (at < end)
        g_string_append(shown, "…");
    return g_string_free(shown, FALSE);
}

PrismScene *prism_source_layout(const char *text, size_t comment_start, double width, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    PrismPen code_pen = {PRISM_FACE_MONO, PRISM_SOURCE_SIZE, scene->palette->ink};
    PrismPen comment_pen = {PRISM_FACE_MONO, PRISM_SOURCE_SIZE, scene->palette->dim};

    double top = 0, indent = 0;
    for (size_t start = 0; text[start]; top += PRISM_SOURCE_HEIGHT) {
        size_t end = start + prism_scene_break(scene, code_pen, width - indent, text + start);
        size_t split = CLAMP(comment_start, start, end);
        g_autofree char *code = g_strndup(text + start, split - start);
        g_autofree char *comment = g_strndup(text + split, end - split);
        double x = indent + prism_scene_text(scene, code_pen, indent, top + PRISM_SOURCE_HEIGHT / 2.0, code);
        prism_scene_text(scene, comment_pen, x, top + PRISM_SOURCE_HEIGHT / 2.0, comment);
        if (*comment && x < 0.6 * width)
            indent = x; /* a comment goes on under its start */
        start = end + strspn(text + end, " ");
    }
    scene->height = MAX(top, PRISM_SOURCE_HEIGHT / 2.0);
    return scene;
}
