/* A figure for a browser, with all that it needs inside. It is well-formed XML too. web/figure.js brings it to life:
 * the first view is in place, and further steps and the narrower layouts wait in templates. */
#include "figure/writers/markup.h"
#include "figure/writers/svg.h"
#include "ui/figure/writers/web-files.h"

#include <glib/gi18n-lib.h>

/* Translators: the code of your language, for a web page's lang attribute. */
#define LANGUAGE_CODE C_("language code", "en")

static void append_web_file(GString *out, const char *path)
{
    g_autoptr(GBytes) file = g_resource_lookup_data(prism_web_get_resource(), path, 0, NULL);
    g_string_append_len(out, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
}

static void append_between(GString *out, const char *before, const char *prose, const char *after)
{
    g_string_append(out, before);
    prism_append_prose(out, prose);
    g_string_append(out, after);
}

/* A further part of a region that wraps can be pointed at, but the keyboard and a screen reader meet only the first. */
static void add_regions(PrismSvg *svg, const PrismScene *scene)
{
    GString *out = svg->body;
    for (guint i = 0; i < scene->regions->len; i++) {
        const PrismRegion *region = &g_array_index(scene->regions, PrismRegion, i);
        bool is_coloured = region->kind == PRISM_REGION_FIELD || region->kind == PRISM_REGION_BIT;
        /* A row's words reach to its edges. */
        double room = is_coloured || region->kind == PRISM_REGION_SPAN || region->kind == PRISM_REGION_CELL ? 0 : 3;
        PrismRect rect = prism_rect_inset(region->rect, -1);
        prism_svg_open_rect(svg, (PrismRect){rect.x - room, rect.y, rect.width + 2 * room, rect.height}, 5);
        for (guint j = 0; region->lights && j < region->lights->len; j++)
            g_string_append_printf(out, "%s%d%s", j ? " " : " data-lights=\"",
                                   (int)i + g_array_index(region->lights, int, j),
                                   j + 1 == region->lights->len ? "\"" : "");
        if (is_coloured)
            g_string_append(out, " data-coloured=\"\"");
        g_string_append(out, region->name ? " role=\"img\"" : " aria-hidden=\"true\"");
        append_between(out, " class=\"asmprism-part\"><title>", region->name ? region->name : "", "");
        if (region->description)
            append_between(out, region->name ? "\n" : "", region->description, "");
        g_string_append(out, "</title></rect>\n");
    }
}

static void add_view(PrismSvg *svg, PrismScene *const *pages, unsigned count)
{
    g_string_append(svg->body, "<div>\n");
    for (unsigned i = 0; i < count; i++) {
        prism_svg_open(svg->body, pages[i]);
        g_string_append_printf(svg->body, " role=\"%s\"", pages[i]->regions->len > 0 ? "group" : "img");
        append_between(svg->body, " aria-label=\"", pages[i]->title->str, "\">\n<g aria-hidden=\"true\">\n");
        prism_svg_add_items(svg, pages[i], true);
        g_string_append(svg->body, "</g>\n<g>\n");
        add_regions(svg, pages[i]);
        g_string_append(svg->body, "</g>\n</svg>\n");
    }
    g_string_append(svg->body, "</div>");
}

static void add_templates(PrismSvg *svg, unsigned layout, PrismScene *const *pages, unsigned count, unsigned each)
{
    for (unsigned i = 0; i < count; i += each) {
        g_string_append_printf(svg->body, "<template data-layout=\"%u\">", layout);
        add_view(svg, pages + i, each);
        g_string_append(svg->body, "</template>\n");
    }
}

static void add_views(PrismSvg *svg, PrismScene *const *pages, unsigned count, bool has_steps)
{
    unsigned each = has_steps ? 1 : count, layout = 0;
    g_string_append(svg->body, "<div class=\"asmprism-view\">");
    add_view(svg, pages, each);
    g_string_append(svg->body, "</div>\n");
    add_templates(svg, layout, pages + each, count - each, 1);
    for (const GPtrArray *narrow; (narrow = pages[0]->narrow);) {
        pages = (PrismScene **)narrow->pdata;
        add_templates(svg, ++layout, pages, narrow->len, has_steps ? 1 : narrow->len);
    }
}

static void append_stepper(GString *out, unsigned count)
{
    append_between(out, "<div class=\"asmprism-steps\" hidden=\"\">\n<button type=\"button\">", _("Back"),
                   "</button>\n");
    g_string_append_printf(out, "<input type=\"range\" autocomplete=\"off\" min=\"0\" max=\"%u\"", count - 1);
    append_between(out, " aria-label=\"", _("Step"), "\"/>\n");
    append_between(out, "<button type=\"button\">", _("Next"), "</button>\n");
    g_string_append(out, "<span class=\"asmprism-unseen\" role=\"status\"></span>\n</div>\n");
}

static void append_variable(GString *out, const char *name, PrismColor color)
{
    g_string_append_printf(out, " --light-%s: #%06X; --dark-%s: #%06X;", name, prism_color_on_light(color), name,
                           prism_color_on_dark(color));
}

static void append_figure(GString *out, PrismScene *const *pages, unsigned count, bool transparent)
{
    bool has_steps = pages[0]->is_moment && count > 1;
    g_auto(PrismSvg) svg = prism_svg_start();
    svg.shares_words = true;
    add_views(&svg, pages, count, has_steps);

    g_string_append_printf(out, "<div class=\"asmprism%s\"", transparent ? " asmprism-transparent" : "");
    append_between(out, " lang=\"", LANGUAGE_CODE, "\"");
    PRISM_APPEND(out, " style=\"--width: ~px;", pages[0]->width);
    append_variable(out, "paper", pages[0]->palette->paper);
    append_variable(out, "ink", pages[0]->palette->ink);
    append_variable(out, "dim", pages[0]->palette->dim);
    g_string_append(out, "\">\n<style>\n");
    append_web_file(out, "/web/figure.css");
    g_string_append(out, "</style>\n<svg " PRISM_SVG_NAMESPACES
                         " class=\"asmprism-letters\" width=\"0\" height=\"0\" aria-hidden=\"true\">\n");
    prism_svg_append_definitions(out, &svg);
    g_string_append(out, "</svg>\n");
    if (has_steps)
        append_stepper(out, count);
    g_string_append_len(out, svg.body->str, (gssize)svg.body->len);

    append_between(out, "<div class=\"asmprism-meaning\" aria-hidden=\"true\" hidden=\"\">",
                   _("Point at a part, tap it, or reach it with Tab and the arrow keys."), "</div>\n");
    append_between(out, "<details><summary>", _("As text"), "</summary>");
    for (unsigned i = 0; i < count; i++)
        append_between(out, "<div>", pages[i]->description->str, "</div>");
    g_string_append(out, "</details>\n</div>\n<script>//<![CDATA[\n");
    append_web_file(out, "/web/figure.js");
    g_string_append(out, "//]]></script>\n");
}

void prism_write_html(GString *out, PrismScene *const *pages, unsigned count, const PrismFileOptions *options)
{
    if (options->is_fragment) {
        append_figure(out, pages, count, options->transparent);
        return;
    }
    append_between(out, "<!DOCTYPE html>\n<html lang=\"", LANGUAGE_CODE,
                   "\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n");
    append_between(out, "<title>", pages[0]->title->str, "</title>\n<style>\nbody { margin: 0; }\n");
    PrismColor paper = pages[0]->palette->paper;
    if (!options->transparent)
        g_string_append_printf(out,
                               "html { background: #%06X; }\n"
                               "@media screen and (prefers-color-scheme: dark) { html { background: #%06X; } }\n",
                               prism_color_on_light(paper), prism_color_on_dark(paper));
    append_between(out, "</style>\n</head>\n<body>\n<main>\n<h1 class=\"asmprism-unseen\">", pages[0]->title->str,
                   "</h1>\n");
    append_figure(out, pages, count, options->transparent);
    g_string_append(out, "</main>\n</body>\n</html>\n");
}
