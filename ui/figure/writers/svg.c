/* Letters are drawn as outlines, so that no viewer needs our fonts. The same words lie over them as invisible text, for
 * searching and copying. Every id and class is named after what it holds, so figures on one page cannot clash. */
#include "figure/writers/svg.h"
#include "figure/writers/markup.h"

PrismSvg prism_svg_start(void)
{
    return (PrismSvg){
        .body = g_string_new(NULL),
        .glyphs = g_string_new(NULL),
        .dark_rules = g_string_new(NULL),
        .glyph_ids = g_hash_table_new(NULL, NULL),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void prism_svg_clear(PrismSvg *svg)
{
    g_string_free(svg->body, TRUE);
    g_string_free(svg->glyphs, TRUE);
    g_string_free(svg->dark_rules, TRUE);
    g_hash_table_unref(svg->glyph_ids);
    g_hash_table_unref(svg->names);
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

/* The id for a definition with these contents, and whether it has yet to be written. */
static const char *name_contents(PrismSvg *svg, const GString *contents, bool *is_new)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, contents->str, (gssize)contents->len);
    g_autofree char *name = g_strdup_printf("g%.10s", sum);
    char *id = g_hash_table_lookup(svg->names, name);
    *is_new = !id;
    if (!id)
        g_hash_table_add(svg->names, id = g_steal_pointer(&name));
    return id;
}

static const char *define_glyph(PrismSvg *svg, const cairo_path_t *outline)
{
    const char *id = g_hash_table_lookup(svg->glyph_ids, outline);
    if (id)
        return id;
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, outline);
    bool is_new;
    id = name_contents(svg, path, &is_new);
    if (is_new)
        g_string_append_printf(svg->glyphs, "<path id=\"%s\" d=\"%s\"/>\n", id, path->str);
    g_hash_table_insert(svg->glyph_ids, (gpointer)outline, (gpointer)id);
    return id;
}

static void add_glyph(const cairo_path_t *outline, double x, double y, gpointer data)
{
    PrismSvg *svg = data;
    g_string_append(svg->body, "<use xlink:href=\"#");
    g_string_append(svg->body, define_glyph(svg, outline));
    PRISM_APPEND(svg->body, y == 0 ? "\" x=\"~\"/>" : "\" x=\"~\" y=\"~\"/>", x, y);
}

/* Moves the end of the body into the definitions, and leaves a reference. */
static void share_from(PrismSvg *svg, gsize start)
{
    g_autoptr(GString) contents = g_string_new(svg->body->str + start);
    bool is_new;
    const char *id = name_contents(svg, contents, &is_new);
    if (is_new)
        g_string_append_printf(svg->glyphs, "<g id=\"%s\">%s</g>\n", id, contents->str);
    g_string_truncate(svg->body, start);
    g_string_append_printf(svg->body, "<use xlink:href=\"#%s\"/>", id);
}

/* Adds the attribute, and to `classes` one that overrides it in the dark. A viewer without CSS stays light. */
static void add_color(PrismSvg *svg, GString *classes, const char *property, PrismColor color)
{
    guint32 dark = prism_color_on_dark(color);
    g_string_append_printf(svg->body, " %s=\"#%06X\"", property, prism_color_on_light(color));
    if (dark == prism_color_on_light(color))
        return;
    char *name = g_strdup_printf("asmprism-%s-%06X", property, dark);
    g_string_append_printf(classes, classes->len ? " %s" : "%s", name);
    if (g_hash_table_add(svg->names, name))
        g_string_append_printf(svg->dark_rules, ".%s { %s: #%06X; }\n", name, property, dark);
}

static void add_colors(PrismSvg *svg, PrismColor fill, PrismColor stroke, double stroke_width)
{
    g_autoptr(GString) classes = g_string_new(NULL);
    if (fill == PRISM_NO_COLOR)
        g_string_append(svg->body, " fill=\"none\"");
    else
        add_color(svg, classes, "fill", fill);
    if (stroke != PRISM_NO_COLOR) {
        add_color(svg, classes, "stroke", stroke);
        PRISM_APPEND(svg->body, " stroke-width=\"~\"", stroke_width);
    }
    if (classes->len > 0)
        g_string_append_printf(svg->body, " class=\"%s\"", classes->str);
}

static void add_text(PrismSvg *svg, const PrismItem *item)
{
    GString *out = svg->body;
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    PRISM_APPEND(out, "<g transform=\"translate(~ ~)", item->rect.x, prism_item_baseline(item));
    g_string_append_printf(out, " scale(%s)\"",
                           g_ascii_formatd(scale, sizeof scale, "%.5g", item->size / PRISM_TYPE_SIZE));
    add_colors(svg, item->fill, PRISM_NO_COLOR, 0);
    g_string_append_c(out, '>');
    gsize start = out->len;
    prism_text_foreach_glyph(item->text, add_glyph, svg);
    if (svg->shares_words && g_utf8_strlen(item->text->string, -1) > 1)
        share_from(svg, start);
    PRISM_APPEND(out, "<text fill-opacity=\"0\" textLength=\"~\">", item->text->width * PRISM_TYPE_SIZE);
    g_autofree char *words = g_markup_escape_text(item->text->string, -1);
    g_string_append(out, words);
    g_string_append(out, "</text></g>\n");
}

void prism_svg_open_rect(PrismSvg *svg, PrismRect rect, double radius)
{
    PRISM_APPEND(svg->body, "<rect x=\"~\" y=\"~\" width=\"~\" height=\"~\" rx=\"~\"", rect.x, rect.y, rect.width,
                 rect.height, MAX(radius, 0));
}

static void add_box(PrismSvg *svg, const PrismItem *box)
{
    double inset = prism_item_inset(box);
    prism_svg_open_rect(svg, prism_rect_inset(box->rect, inset), box->size - inset);
    add_colors(svg, box->fill, box->stroke, box->stroke_width);
    g_string_append(svg->body, "/>\n");
}

static void add_arrow(PrismSvg *svg, const PrismItem *arrow)
{
    PrismArrowPath path = prism_arrow_path(arrow);
    prism_append_numbers(svg->body, "<path d=\"M~ ~C~ ~ ~ ~ ~ ~\"", path.curve);
    add_colors(svg, PRISM_NO_COLOR, arrow->fill, arrow->stroke_width);
    prism_append_numbers(svg->body, "/><path d=\"M~ ~L~ ~ ~ ~Z\"", path.head);
    add_colors(svg, arrow->fill, PRISM_NO_COLOR, 0);
    g_string_append(svg->body, "/>\n");
}

void prism_svg_add_items(PrismSvg *svg, const PrismScene *scene, bool transparent)
{
    if (!transparent)
        add_box(svg, &(PrismItem){{0, 0, scene->width, scene->height}, NULL, 0, scene->palette->paper, PRISM_NO_COLOR});
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *item = &g_array_index(scene->items, PrismItem, i);
        if (item->text)
            add_text(svg, item);
        else if (item->is_arrow)
            add_arrow(svg, item);
        else
            add_box(svg, item);
    }
}

void prism_svg_open(GString *out, const PrismScene *scene)
{
    PRISM_APPEND(out,
                 "<svg " PRISM_SVG_NAMESPACES
                 " width=\"~\" height=\"~\" viewBox=\"0 0 ~ ~\" font-family=\"monospace\" font-size=\"~\"",
                 scene->width, scene->height, scene->width, scene->height, PRISM_TYPE_SIZE);
}

void prism_svg_append_definitions(GString *out, const PrismSvg *svg)
{
    if (svg->dark_rules->len > 0)
        g_string_append_printf(out, "<style>@media screen and (prefers-color-scheme: dark) {\n%s}</style>\n",
                               svg->dark_rules->str);
    g_string_append_printf(out, "<defs>\n%s</defs>\n", svg->glyphs->str);
}

void prism_write_svg(GString *out, const PrismScene *scene, bool transparent)
{
    g_auto(PrismSvg) svg = prism_svg_start();
    prism_svg_add_items(&svg, scene, transparent);

    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    prism_svg_open(out, scene);
    g_string_append(out, " role=\"img\">\n<title>");
    prism_append_prose(out, scene->title->str);
    g_string_append(out, "</title>\n<desc>");
    prism_append_prose(out, scene->description->str);
    g_string_append(out, "</desc>\n");
    prism_svg_append_definitions(out, &svg);
    g_string_append_len(out, svg.body->str, (gssize)svg.body->len);
    g_string_append(out, "</svg>\n");
}
