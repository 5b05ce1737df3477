/* SVG, and HTML around it. Letters are drawn as outlines, so that no viewer needs our fonts. The same words lie over
 * them as invisible text, for searching and copying. */
#include "figure/writers/markup.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GString *body;
    GString *definitions;
    GHashTable *glyph_ids; /* by outline */
} Writer;

static void append_escaped(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

/* Keeps line ends, but nothing else that XML cannot hold. */
static void append_prose(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *clean = prism_text_clean(*line);
        append_escaped(out, clean);
        if (line[1])
            g_string_append_c(out, '\n');
    }
}

static void append_path(GString *out, const cairo_path_t *path)
{
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        g_string_append_c(out, "MLCZ"[data->header.type]);
        for (int j = 1; j < data->header.length; j++)
            PRISM_APPEND(out, j == 1 ? "~ ~" : " ~ ~", data[j].point.x, data[j].point.y);
    }
}

/* A glyph is named after its shape, so figures that are pasted into one page cannot take each other's letters. */
static const char *define_glyph(Writer *writer, const cairo_path_t *outline)
{
    char *id = g_hash_table_lookup(writer->glyph_ids, outline);
    if (id)
        return id;
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, outline);
    id = g_strdup_printf("g%08x", g_string_hash(path));
    if (!strstr(writer->definitions->str, id))
        g_string_append_printf(writer->definitions, "<path id=\"%s\" d=\"%s\"/>\n", id, path->str);
    g_hash_table_insert(writer->glyph_ids, (gpointer)outline, id);
    return id;
}

static void add_glyph(const cairo_path_t *outline, double x, double y, gpointer data)
{
    Writer *writer = data;
    g_string_append(writer->body, "<use xlink:href=\"#");
    g_string_append(writer->body, define_glyph(writer, outline));
    PRISM_APPEND(writer->body, y == 0 ? "\" x=\"~\"/>" : "\" x=\"~\" y=\"~\"/>", x, y);
}

static void add_text(Writer *writer, const PrismItem *item)
{
    GString *out = writer->body;
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    PRISM_APPEND(out, "<g transform=\"translate(~ ~)", item->rect.x, prism_item_baseline(item));
    g_string_append_printf(out, " scale(%s)\" fill=\"#%06X\">",
                           g_ascii_formatd(scale, sizeof scale, "%.5g", item->size / PRISM_TYPE_SIZE), item->fill);
    prism_text_foreach_glyph(item->text, add_glyph, writer);
    PRISM_APPEND(out, "<text fill-opacity=\"0\" textLength=\"~\">", item->text->width * PRISM_TYPE_SIZE);
    append_escaped(out, item->text->string);
    g_string_append(out, "</text></g>\n");
}

static void open_rect(GString *out, PrismRect rect, double radius)
{
    PRISM_APPEND(out, "<rect x=\"~\" y=\"~\" width=\"~\" height=\"~\" rx=\"~\"", rect.x, rect.y, rect.width,
                 rect.height, MAX(radius, 0));
}

static void add_box(GString *out, const PrismItem *box)
{
    double inset = prism_item_inset(box);
    open_rect(out, prism_rect_inset(box->rect, inset), box->size - inset);
    if (box->fill == PRISM_NO_COLOR)
        g_string_append(out, " fill=\"none\"");
    else
        g_string_append_printf(out, " fill=\"#%06X\"", box->fill);
    if (box->stroke != PRISM_NO_COLOR) {
        g_string_append_printf(out, " stroke=\"#%06X\"", box->stroke);
        PRISM_APPEND(out, " stroke-width=\"~\"", box->stroke_width);
    }
    g_string_append(out, "/>\n");
}

static void add_arrow(GString *out, const PrismItem *arrow)
{
    PrismArrowPath path = prism_arrow_path(arrow);
    prism_append_numbers(out, "<path d=\"M~ ~C~ ~ ~ ~ ~ ~\" fill=\"none\"", path.curve);
    PRISM_APPEND(out, " stroke-width=\"~\"", arrow->stroke_width);
    g_string_append_printf(out, " stroke=\"#%06X\"/><path fill=\"#%06X\"", arrow->fill, arrow->fill);
    prism_append_numbers(out, " d=\"M~ ~L~ ~ ~ ~Z\"/>\n", path.head);
}

static void add_tooltips(GString *out, const PrismScene *scene)
{
    for (guint i = 0; i < scene->regions->len; i++) {
        const PrismRegion *region = &g_array_index(scene->regions, PrismRegion, i);
        if (!region->description || region->kind == PRISM_REGION_SPAN)
            continue;
        open_rect(out, region->rect, 3);
        g_string_append(out, " class=\"tip\"><title>");
        append_prose(out, region->description);
        g_string_append(out, "</title></rect>\n");
    }
}

static void write_picture(GString *out, const PrismScene *scene, bool transparent, bool has_tooltips)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) definitions = g_string_new(NULL);
    g_autoptr(GHashTable) glyph_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {body, definitions, glyph_ids};
    if (!transparent)
        add_box(body,
                &(PrismItem){{0, 0, scene->width, scene->height}, NULL, 0, scene->palette->paper, PRISM_NO_COLOR});
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *item = &g_array_index(scene->items, PrismItem, i);
        if (item->text)
            add_text(&writer, item);
        else if (item->is_arrow)
            add_arrow(body, item);
        else
            add_box(body, item);
    }
    if (has_tooltips)
        add_tooltips(body, scene);

    PRISM_APPEND(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                 "width=\"~\" height=\"~\" viewBox=\"0 0 ~ ~\" role=\"img\" font-family=\"monospace\" "
                 "font-size=\"~\">\n<title>",
                 scene->width, scene->height, scene->width, scene->height, PRISM_TYPE_SIZE);
    append_prose(out, scene->title->str);
    g_string_append(out, "</title>\n<desc>");
    append_prose(out, scene->description->str);
    g_string_append_printf(out, "</desc>\n<defs>\n%s</defs>\n%s</svg>\n", definitions->str, body->str);
}

void prism_write_svg(GString *out, const PrismScene *scene, bool transparent)
{
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write_picture(out, scene, transparent, false);
}

void prism_write_html(GString *out, PrismScene *const *pages, unsigned count, bool transparent)
{
    const PrismPalette *palette = pages[0]->palette;
    g_string_append(out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
                         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n<title>");
    append_prose(out, pages[0]->title->str);
    g_string_append_printf(out, "</title>\n<style>\nbody { color: #%06X; font-family: sans-serif; }\n", palette->ink);
    if (!transparent)
        g_string_append_printf(out, "html { background: #%06X; }\n", palette->paper);
    g_string_append(out, "figure { margin: 1em auto; width: fit-content; max-width: 100%; break-inside: avoid; }\n"
                         "svg { display: block; max-width: 100%; height: auto; }\n"
                         ".tip { fill: transparent; }\n"
                         ".tip:hover { stroke: currentColor; stroke-width: 1.5; }\n"
                         "details { margin: 0 16px; contain: inline-size; font-size: 0.85em; white-space: pre-wrap; }\n"
                         "@media print { details { display: none; } }\n"
                         "</style>\n</head>\n<body>\n");
    for (unsigned i = 0; i < count; i++) {
        g_string_append(out, "<figure>\n");
        write_picture(out, pages[i], transparent, true);
        g_string_append(out, "<details><summary>");
        append_escaped(out, _("As text"));
        g_string_append(out, "</summary>");
        append_prose(out, pages[i]->description->str);
        g_string_append(out, "</details>\n</figure>\n");
    }
    g_string_append(out, "</body>\n</html>\n");
}
