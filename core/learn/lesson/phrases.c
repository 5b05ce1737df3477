#include "learn/lesson/phrases.h"

#include "learn/lesson/statements.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Manuscript *manuscript;
    PrismLessonPart *part, *paragraph;
    unsigned line;
    unsigned emphases, strongs;
    PrismPhrase link; /* all but its text and style */
    GString *text;    /* of the phrase that is being gathered */
    unsigned style;
} Pen;

static void lift(Pen *pen)
{
    if (!pen->text->len)
        return;
    PrismPhrase phrase = {g_strdup(pen->text->str), pen->style, pen->link.sense, g_strdup(pen->link.target),
                          g_strdup(pen->link.statement)};
    /* Code that quotes a line of the program means that line. */
    if (!phrase.sense && phrase.style & PRISM_PHRASE_CODE &&
        prism_statements_look_up(pen->manuscript->statements, phrase.text)) {
        phrase.sense = PRISM_MEANS_LINE;
        phrase.statement = g_strdup(phrase.text);
    }
    g_array_append_val(pen->part->phrases, phrase);
    g_string_truncate(pen->text, 0);
}

static void write_words(Pen *pen, const char *words, bool is_code)
{
    unsigned style = (pen->emphases ? PRISM_PHRASE_EMPHASIS : 0) | (pen->strongs ? PRISM_PHRASE_STRONG : 0) |
                     (is_code ? PRISM_PHRASE_CODE : 0);
    if (style != pen->style)
        lift(pen);
    pen->style = style;
    g_string_append(pen->text, words);
}

static char *find_linked_file(Pen *pen, const char *address)
{
    g_autofree char *name = g_uri_unescape_segment(address, strchrnul(address, '#'), NULL);
    return manuscript_find_file(pen->manuscript, pen->line, name ? name : address);
}

static bool is_on_network(const char *address)
{
    return g_uri_peek_scheme(address) || g_str_has_prefix(address, "//");
}

static void start_link(Pen *pen, const char *address, const char *title)
{
    lift(pen);
    if (g_str_equal(address, "#glossary") && *title) {
        pen->link = (PrismPhrase){.sense = PRISM_MEANS_TERM, .target = g_ascii_strdown(title, -1)};
    } else if (g_str_equal(address, "#line") && *title) {
        pen->link = (PrismPhrase){.sense = PRISM_MEANS_LINE, .statement = g_strdup(title)};
    } else if (*address == '#' && *title) {
        pen->link =
            (PrismPhrase){.sense = PRISM_MEANS_FIELD, .target = g_strdup(address + 1), .statement = g_strdup(title)};
    } else if (*address && *address != '#' && !is_on_network(address)) {
        g_autofree char *path = find_linked_file(pen, address);
        if (path && prism_is_lesson_name(path))
            pen->link = (PrismPhrase){.sense = PRISM_MEANS_LESSON, .target = g_steal_pointer(&path)};
    }
}

static void end_link(Pen *pen, const char *address)
{
    bool shows_address = *pen->text->str && g_str_has_suffix(address, pen->text->str);
    lift(pen);
    g_free(pen->link.target);
    g_free(pen->link.statement);
    pen->link = (PrismPhrase){0};
    if (is_on_network(address) && !shows_address) {
        g_autofree char *shown = g_strdup_printf(" (%s)", address);
        write_words(pen, shown, false);
    }
}

/* The description of an image that is refused stays in the paragraph. */
static void start_image(Pen *pen, const char *address)
{
    lift(pen);
    char *path = is_on_network(address) ? NULL : find_linked_file(pen, address);
    if (is_on_network(address))
        manuscript_complain(pen->manuscript, pen->line,
                            _("a lesson takes nothing from the network; put the image into its folder"));
    if (path) {
        pen->part = manuscript_add_part(pen->manuscript, PRISM_LESSON_IMAGE, pen->line);
        pen->part->text = path;
    }
}

static void read_html(Pen *pen, const char *html)
{
    if (g_ascii_strncasecmp(html, "<br", 3) == 0 && strchr(" />", html[3]))
        write_words(pen, "\n", false);
    else if (!g_str_has_prefix(html, "<!--"))
        write_words(pen, html, false);
    else if (g_regex_match_simple("^<!--\\s*(right|wrong|test|check) *[:\\n]", html, G_REGEX_CASELESS, 0))
        manuscript_complain(pen->manuscript, pen->line, _("this comment must start a line of its own"));
}

static void read_inline(Pen *pen, cmark_node *node, bool enters)
{
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
        write_words(pen, cmark_node_get_literal(node), type == CMARK_NODE_CODE);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
        write_words(pen, type == CMARK_NODE_SOFTBREAK ? " " : "\n", false);
        pen->line++;
    } else if (type == CMARK_NODE_HTML_INLINE) {
        read_html(pen, cmark_node_get_literal(node));
    } else if (type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG) {
        *(type == CMARK_NODE_EMPH ? &pen->emphases : &pen->strongs) += enters ? 1 : -1;
    } else if (type == CMARK_NODE_LINK && enters && !pen->link.sense) {
        start_link(pen, cmark_node_get_url(node), cmark_node_get_title(node));
    } else if (type == CMARK_NODE_LINK && !enters) {
        end_link(pen, cmark_node_get_url(node));
    } else if (type == CMARK_NODE_IMAGE && enters) {
        start_image(pen, cmark_node_get_url(node));
    } else if (type == CMARK_NODE_IMAGE) {
        lift(pen);
        pen->part = pen->paragraph;
    }
}

void phrases_read(Manuscript *manuscript, PrismLessonPart *part, cmark_node *node)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Pen pen = {manuscript, part, part, part->line, .text = text};
    cmark_iter *walk = cmark_iter_new(node);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        read_inline(&pen, cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER);
    cmark_iter_free(walk);
    lift(&pen);
}
