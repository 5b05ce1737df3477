#include "figure/pieces/size-bar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BAR_HEIGHT 28
#define LINE_HEIGHT 20
#define GAP 2
#define SLIVER 3
#define LABEL_GAP 5
#define SWATCH 11
/* The share of the bar that small parts may gain to hold their numbers. More would mislead. */
#define MOST_ADDED 0.15

typedef struct {
    unsigned share;
    double bytes;
    const char *title;
    char number[24];
    double least_width, x, width;
    double title_x, title_width;
} BarPart;

typedef struct {
    PrismScene *scene;
    PrismPen number_pen, title_pen;
    double width, bytes;
    unsigned count;
    BarPart parts[PRISM_SHARE_COUNT];
} SizeBar;

/* Parts that would be narrower than their least width get that, and the others share what is left. */
static bool spread(SizeBar *bar)
{
    double room = bar->width - GAP * (bar->count - 1.0), bytes = bar->bytes, x = 0;
    bool is_widened[PRISM_SHARE_COUNT] = {0};
    for (unsigned round = 0; round < bar->count; round++) {
        for (unsigned i = 0; i < bar->count; i++) {
            if (!is_widened[i] && bar->parts[i].bytes * room < bar->parts[i].least_width * bytes) {
                is_widened[i] = true;
                room -= bar->parts[i].least_width;
                bytes -= bar->parts[i].bytes;
            }
        }
    }
    for (unsigned i = 0; i < bar->count; i++) {
        BarPart *part = &bar->parts[i];
        double width = is_widened[i] ? part->least_width : part->bytes * room / bytes;
        part->x = round(x);
        part->width = round(x + width) - part->x;
        x += width + GAP;
    }
    return bytes > 0;
}

/* A title may give way to its neighbours, as long as its middle stays under its part. */
static bool place_titles(SizeBar *bar)
{
    double edge = 0;
    for (BarPart *part = bar->parts; part < bar->parts + bar->count; part++) {
        part->title_x = MAX(edge, part->x + (part->width - part->title_width) / 2);
        edge = part->title_x + part->title_width + LABEL_GAP;
    }
    edge = bar->width;
    bool fits = true;
    for (unsigned i = bar->count; i-- > 0;) {
        BarPart *part = &bar->parts[i];
        part->title_x = MIN(part->title_x, edge - part->title_width);
        edge = part->title_x - LABEL_GAP;
        double middle = part->title_x + part->title_width / 2;
        fits = fits && part->title_x >= 0 && middle >= part->x && middle <= part->x + part->width;
    }
    return fits;
}

static bool fit_labels(SizeBar *bar)
{
    double added = 0;
    for (BarPart *part = bar->parts; part < bar->parts + bar->count; part++) {
        part->title_width = prism_scene_measure(bar->scene, bar->title_pen, part->title);
        part->least_width =
            MAX(prism_scene_measure(bar->scene, bar->number_pen, part->number) + 6, part->title_width * 0.7);
        added += MAX(0, part->least_width - bar->width * part->bytes / bar->bytes);
    }
    return added <= MOST_ADDED * bar->width && spread(bar) && place_titles(bar);
}

/* Padding is hollow, which tells it from data. */
static void add_tile(PrismScene *scene, unsigned share, PrismRect rect)
{
    double radius = MIN(MIN(rect.width, rect.height) / 4, 5);
    if (share == PRISM_SHARE_PADDING)
        prism_scene_stroke(scene, rect, radius, scene->palette->dim, 1);
    else
        prism_scene_tile(scene, rect, radius, prism_field_fill(scene->look.style, share));
}

static void add_legend(const SizeBar *bar)
{
    double x = 0, y = BAR_HEIGHT + 6;
    for (const BarPart *part = bar->parts; part < bar->parts + bar->count; part++) {
        g_autofree char *words = g_strjoin(" ", part->title, part->number, NULL);
        double width = SWATCH + 4 + prism_scene_measure(bar->scene, bar->title_pen, words);
        if (x > 0 && x + width > bar->width) {
            x = 0;
            y += LINE_HEIGHT;
        }
        add_tile(bar->scene, part->share, (PrismRect){x, y + round((LINE_HEIGHT - SWATCH) / 2.0), SWATCH, SWATCH});
        prism_scene_text(bar->scene, bar->title_pen, x + SWATCH + 4, y + LINE_HEIGHT / 2.0, words);
        x = ceil(x + width + 12);
    }
}

static void name_part(const SizeBar *bar, const BarPart *part, PrismRect rect)
{
    unsigned bytes = (unsigned)part->bytes;
    g_autofree char *name = g_strdup_printf(ngettext("%s: %'u byte, %.1f %%", "%s: %'u bytes, %.1f %%", bytes),
                                            part->title, bytes, 100 * part->bytes / bar->bytes);
    prism_scene_region(bar->scene, PRISM_REGION_CELL, part->share, rect, name, NULL);
    g_string_append_printf(bar->scene->description, "%s\n", name);
}

/* Without colours a legend says nothing, so each part gets a line of its own. */
static void add_lines(const SizeBar *bar)
{
    double left = 0, right = 0, most = 0, y = 0;
    PrismPen pen = {PRISM_FACE_SANS, 12, bar->scene->palette->ink};
    for (const BarPart *part = bar->parts; part < bar->parts + bar->count; part++) {
        left = MAX(left, ceil(prism_scene_measure(bar->scene, pen, part->title)) + LABEL_GAP);
        right = MAX(right, ceil(prism_scene_measure(bar->scene, pen, part->number)) + LABEL_GAP);
        most = MAX(most, part->bytes);
    }
    for (const BarPart *part = bar->parts; part < bar->parts + bar->count; part++, y += LINE_HEIGHT) {
        PrismRect rect = {left, y + 3, MAX(SLIVER, floor((bar->width - left - right) * part->bytes / most)),
                          LINE_HEIGHT - 6};
        prism_scene_text(bar->scene, pen, 0, y + LINE_HEIGHT / 2.0, part->title);
        add_tile(bar->scene, part->share, rect);
        prism_scene_text(bar->scene, pen, left + rect.width + LABEL_GAP, y + LINE_HEIGHT / 2.0, part->number);
        name_part(bar, part, rect);
    }
}

static void add_part(const SizeBar *bar, const BarPart *part, bool has_title)
{
    PrismScene *scene = bar->scene;
    PrismRect rect = {part->x, 0, part->width, BAR_HEIGHT};
    PrismPen pen = bar->number_pen;
    pen.color = part->share == PRISM_SHARE_PADDING ? scene->palette->ink : pen.color;
    add_tile(scene, part->share, rect);
    if (prism_scene_measure(scene, pen, part->number) + 4 <= part->width)
        prism_scene_center(scene, pen, rect, part->number);
    if (has_title)
        prism_scene_text(scene, bar->title_pen, part->title_x, BAR_HEIGHT + 3 + LINE_HEIGHT / 2.0, part->title);
    name_part(bar, part, rect);
}

PrismScene *prism_size_bar_layout(const PrismSizeReport *report, double width, const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    SizeBar bar = {scene,
                   {PRISM_FACE_SANS, 12, prism_field_ink(look->style)},
                   {PRISM_FACE_SANS, 11, scene->palette->dim},
                   width,
                   report->totals.bytes};
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++) {
        if (!report->totals.shares[share])
            continue;
        BarPart *part = &bar.parts[bar.count++];
        *part = (BarPart){share, report->totals.shares[share], report->titles[share]};
        g_snprintf(part->number, sizeof part->number, "%'u", report->totals.shares[share]);
    }
    bool has_titles = fit_labels(&bar);
    if (!has_titles && look->style == PRISM_STYLE_PRINT) {
        add_lines(&bar);
        return scene;
    }
    if (!has_titles) {
        for (unsigned i = 0; i < bar.count; i++)
            bar.parts[i].least_width = SLIVER;
        spread(&bar);
        add_legend(&bar);
    }
    for (unsigned i = 0; i < bar.count; i++)
        add_part(&bar, &bar.parts[i], has_titles);
    return scene;
}

void prism_size_strip_draw(const PrismSizeTotals *totals, PrismStyle style, cairo_t *cr, double width, double height)
{
    for (unsigned share = 0, done = 0; share < PRISM_SHARE_COUNT && totals->bytes; done += totals->shares[share++]) {
        double left = round(width * done / totals->bytes);
        prism_color_set_source(cr, prism_field_fill(style, share));
        cairo_rectangle(cr, left, 0, round(width * (done + totals->shares[share]) / totals->bytes) - left, height);
        cairo_fill(cr);
    }
}
