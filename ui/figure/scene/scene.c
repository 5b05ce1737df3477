#include "figure/scene/scene.h"

#include <math.h>

/* In bytes. A longer word is broken without being shaped first. */
#define LONGEST_WORD 400

static void item_clear(gpointer data)
{
    g_clear_pointer(&((PrismItem *)data)->text, prism_text_unref);
}

static void region_clear(gpointer data)
{
    PrismRegion *region = data;
    g_free(region->name);
    g_free(region->description);
    g_clear_pointer(&region->lights, g_array_unref);
}

PrismScene *prism_scene_new(const PrismLook *look)
{
    PrismScene *scene = g_new(PrismScene, 1);
    *scene = (PrismScene){
        .look = {look->style, g_intern_string(look->font), g_intern_string(look->mono_font), look->is_pointable},
        .palette = prism_palette(look->style),
        .items = g_array_new(FALSE, FALSE, sizeof(PrismItem)),
        .regions = g_array_new(FALSE, FALSE, sizeof(PrismRegion)),
        .title = g_string_new(NULL),
        .description = g_string_new(NULL),
    };
    g_array_set_clear_func(scene->items, item_clear);
    g_array_set_clear_func(scene->regions, region_clear);
    return scene;
}

void prism_scene_free(PrismScene *scene)
{
    g_array_unref(scene->items);
    g_array_unref(scene->regions);
    g_string_free(scene->title, TRUE);
    g_string_free(scene->description, TRUE);
    g_clear_pointer(&scene->narrow, g_ptr_array_unref);
    g_free(scene);
}

static void add_item(PrismScene *scene, PrismItem item)
{
    scene->width = MAX(scene->width, item.rect.x + item.rect.width);
    scene->height = MAX(scene->height, item.rect.y + item.rect.height);
    g_array_append_val(scene->items, item);
}

void prism_scene_fill(PrismScene *scene, PrismRect rect, double radius, PrismColor color)
{
    add_item(scene, (PrismItem){rect, NULL, radius, color, PRISM_NO_COLOR});
}

void prism_scene_stroke(PrismScene *scene, PrismRect rect, double radius, PrismColor color, double width)
{
    add_item(scene, (PrismItem){rect, NULL, radius, PRISM_NO_COLOR, color, width});
}

void prism_scene_tile(PrismScene *scene, PrismRect rect, double radius, PrismColor color)
{
    add_item(scene, (PrismItem){rect, NULL, radius, color, scene->palette->edge, 0.8});
}

void prism_scene_outline(PrismScene *scene, PrismRect rect, double radius, double width)
{
    /* Light ink would vanish against a pale field, so a dark line parts them. */
    if (prism_style_is_dark(scene->look.style) || scene->look.style == PRISM_STYLE_AUTO)
        prism_scene_stroke(scene, rect, radius, scene->palette->paper, 1.6 * width);
    prism_scene_stroke(scene, rect, radius, scene->palette->ink, width);
}

void prism_scene_arrow(PrismScene *scene, double from_x, double from_y, double to_x, double to_y, PrismColor color,
                       double head)
{
    PrismRect rect = {MIN(from_x, to_x) - head / 2, MIN(from_y, to_y), fabs(to_x - from_x) + head, fabs(to_y - from_y)};
    add_item(scene, (PrismItem){rect, NULL, head, color, color, head / 5.5, true, to_x < from_x, to_y < from_y});
}

void prism_scene_level_arrow(PrismScene *scene, double from_x, double to_x, double y, PrismColor color, double head)
{
    PrismRect rect = {MIN(from_x, to_x), y - head / 2, fabs(to_x - from_x), head};
    add_item(scene, (PrismItem){rect, NULL, head, color, color, head / 5.5, true, to_x < from_x, .is_level = true});
}

static PrismArrowPath level_path(const PrismItem *arrow)
{
    PrismRect rect = arrow->rect;
    double y = rect.y + rect.height / 2, from = rect.x + (arrow->points_left ? rect.width : 0);
    double tip = rect.x + (arrow->points_left ? 0 : rect.width),
           to = tip + (arrow->points_left ? arrow->size : -arrow->size);
    return (PrismArrowPath){{from, y, from, y, to, y, to, y}, {to, rect.y, to, rect.y + rect.height, tip, y}};
}

PrismArrowPath prism_arrow_path(const PrismItem *arrow)
{
    if (arrow->is_level)
        return level_path(arrow);
    PrismRect rect = arrow->rect;
    double half = arrow->size / 2;
    double left = rect.x + half, right = rect.x + rect.width - half;
    double from_x = arrow->points_left ? right : left, to_x = arrow->points_left ? left : right;
    double from_y = arrow->points_up ? rect.y + rect.height : rect.y,
           tip = arrow->points_up ? rect.y : rect.y + rect.height;
    double to_y = tip + (arrow->points_up ? arrow->size : -arrow->size);
    double middle = (from_y + to_y) / 2;
    return (PrismArrowPath){{from_x, from_y, from_x, middle, to_x, middle, to_x, to_y},
                            {to_x - half, to_y, to_x + half, to_y, to_x, tip}};
}

static PrismText *shape(const PrismScene *scene, PrismFace face, const char *string)
{
    return prism_text_new(string, face, face >= PRISM_FACE_MONO ? scene->look.mono_font : scene->look.font);
}

double prism_scene_measure(const PrismScene *scene, PrismPen pen, const char *string)
{
    if (!string || !*string)
        return 0;
    g_autoptr(PrismText) text = shape(scene, pen.face, string);
    return text->width * pen.size;
}

double prism_scene_text(PrismScene *scene, PrismPen pen, double x, double middle, const char *string)
{
    if (!string || !*string)
        return 0;
    PrismText *text = shape(scene, pen.face, string);
    /* Digits and capitals are about 0.72 high. A baseline on a whole pixel keeps them sharp. */
    double baseline = round(middle + 0.36 * pen.size);
    PrismRect rect = {x, baseline - PRISM_ASCENT * pen.size, text->width * pen.size,
                      (PRISM_ASCENT + PRISM_DESCENT) * pen.size};
    add_item(scene, (PrismItem){rect, text, pen.size, pen.color, PRISM_NO_COLOR});
    return rect.width;
}

void prism_scene_center(PrismScene *scene, PrismPen pen, PrismRect rect, const char *string)
{
    double width = prism_scene_measure(scene, pen, string);
    if (width > rect.width) {
        pen.size *= rect.width / width;
        width = rect.width;
    }
    prism_scene_text(scene, pen, rect.x + (rect.width - width) / 2, rect.y + rect.height / 2, string);
}

static double measure_part(const PrismScene *scene, PrismPen pen, const char *from, const char *to)
{
    g_autofree char *part = g_strndup(from, to - from);
    return prism_scene_measure(scene, pen, part);
}

static const char *break_word(const PrismScene *scene, PrismPen pen, double width, const char *word)
{
    const char *end = g_utf8_next_char(word);
    double used = measure_part(scene, pen, word, end);
    while (*end && *end != ' ') {
        const char *next = g_utf8_next_char(end);
        used += measure_part(scene, pen, end, next);
        if (used > width)
            break;
        end = next;
    }
    return end;
}

/* Words are measured one by one, since the same few come again and again. */
size_t prism_scene_break(const PrismScene *scene, PrismPen pen, double width, const char *string)
{
    const char *end = string;
    double used = 0;
    while (*end) {
        const char *word = end + strspn(end, " ");
        const char *next = word;
        while (*next && *next != ' ' && next - word <= LONGEST_WORD)
            next++;
        if (next - word > LONGEST_WORD)
            break;
        used += measure_part(scene, pen, end, next);
        if (used > width + 0.01)
            break;
        end = next;
    }
    if (end == string && *string)
        end = break_word(scene, pen, width, string);
    return end - string;
}

char *prism_scene_ellipsize(const PrismScene *scene, PrismPen pen, double width, const char *string)
{
    if (prism_scene_measure(scene, pen, string) <= width + 0.01)
        return g_strdup(string);
    int length = (int)prism_scene_break(scene, pen, width - prism_scene_measure(scene, pen, "…"), string);
    return g_strdup_printf("%.*s…", length, string);
}

double prism_scene_paragraph(PrismScene *scene, PrismPen pen, PrismRect line, const char *string)
{
    g_autofree char *clean = prism_text_clean(string ? string : "");
    double height = 0;
    for (const char *at = clean; *at; at += strspn(at, " ")) {
        size_t length = prism_scene_break(scene, pen, line.width, at);
        g_autofree char *part = g_strndup(at, length);
        /* Kerning across the pieces that were measured can add a trifle. */
        PrismPen fitted = pen;
        fitted.size *= MIN(1, MAX(line.width, 1) / prism_scene_measure(scene, pen, part));
        prism_scene_text(scene, fitted, line.x, line.y + height + line.height / 2, part);
        height += line.height;
        at += length;
    }
    scene->height = MAX(scene->height, line.y + height);
    return height;
}

void prism_scene_region(PrismScene *scene, PrismRegionKind kind, unsigned index, PrismRect rect, const char *name,
                        const char *description)
{
    PrismRegion region = {rect, kind, index, g_strdup(name), g_strdup(description)};
    g_array_append_val(scene->regions, region);
}

static void transform_rect(PrismRect *rect, double factor, double x, double y)
{
    *rect = (PrismRect){rect->x * factor + x, rect->y * factor + y, rect->width * factor, rect->height * factor};
}

static void transform(PrismScene *scene, double factor, double x, double y)
{
    for (guint i = 0; i < scene->items->len; i++) {
        PrismItem *item = &g_array_index(scene->items, PrismItem, i);
        transform_rect(&item->rect, factor, x, y);
        item->size *= factor;
        item->stroke_width *= factor;
    }
    for (guint i = 0; i < scene->regions->len; i++)
        transform_rect(&g_array_index(scene->regions, PrismRegion, i).rect, factor, x, y);
    scene->width = scene->width * factor + x;
    scene->height = scene->height * factor + y;
}

void prism_scene_scale(PrismScene *scene, double factor)
{
    transform(scene, factor, 0, 0);
}

static void move_elements(GArray *to, GArray *from)
{
    gsize count;
    g_autofree gpointer elements = g_array_steal(from, &count);
    g_array_append_vals(to, elements, count);
}

void prism_scene_take(PrismScene *scene, PrismScene *part, double x, double y)
{
    transform(part, 1, x, y);
    move_elements(scene->items, part->items);
    move_elements(scene->regions, part->regions);
    scene->width = MAX(scene->width, part->width);
    scene->height = MAX(scene->height, part->height);
    if (scene->title->len == 0)
        g_string_assign(scene->title, part->title->str);
    g_string_append(scene->description, part->description->str);
    prism_scene_free(part);
}

PrismRect prism_rect_inset(PrismRect rect, double by)
{
    return (PrismRect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static void rounded_path(cairo_t *cr, PrismRect rect, double radius)
{
    cairo_new_path(cr);
    if (radius <= 0) {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
        return;
    }
    PrismRect centers = prism_rect_inset(rect, radius);
    cairo_arc(cr, centers.x + centers.width, centers.y, radius, -G_PI_2, 0);
    cairo_arc(cr, centers.x + centers.width, centers.y + centers.height, radius, 0, G_PI_2);
    cairo_arc(cr, centers.x, centers.y + centers.height, radius, G_PI_2, G_PI);
    cairo_arc(cr, centers.x, centers.y, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

static void draw_box(const PrismItem *box, cairo_t *cr)
{
    double inset = prism_item_inset(box);
    rounded_path(cr, prism_rect_inset(box->rect, inset), box->size - inset);
    if (box->fill != PRISM_NO_COLOR) {
        prism_color_set_source(cr, box->fill);
        cairo_fill_preserve(cr);
    }
    if (box->stroke != PRISM_NO_COLOR) {
        prism_color_set_source(cr, box->stroke);
        cairo_set_line_width(cr, box->stroke_width);
        cairo_stroke(cr);
    }
}

static void draw_arrow(const PrismItem *arrow, cairo_t *cr)
{
    PrismArrowPath path = prism_arrow_path(arrow);
    prism_color_set_source(cr, arrow->fill);
    cairo_new_path(cr);
    cairo_move_to(cr, path.curve[0], path.curve[1]);
    cairo_curve_to(cr, path.curve[2], path.curve[3], path.curve[4], path.curve[5], path.curve[6], path.curve[7]);
    cairo_set_line_width(cr, arrow->stroke_width);
    cairo_stroke(cr);
    for (size_t i = 0; i < G_N_ELEMENTS(path.head); i += 2)
        cairo_line_to(cr, path.head[i], path.head[i + 1]);
    cairo_fill(cr);
}

void prism_scene_draw(const PrismScene *scene, cairo_t *cr)
{
    cairo_save(cr);
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *item = &g_array_index(scene->items, PrismItem, i);
        if (item->text) {
            prism_color_set_source(cr, item->fill);
            prism_text_show(item->text, cr, item->rect.x, prism_item_baseline(item), item->size);
        } else if (item->is_arrow) {
            draw_arrow(item, cr);
        } else {
            draw_box(item, cr);
        }
    }
    cairo_new_path(cr);
    cairo_restore(cr);
}
