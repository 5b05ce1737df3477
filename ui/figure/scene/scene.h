/* A laid-out picture: boxes, texts and arrows to draw in order, and regions to point at. The window and every file
 * format draw from it. Lengths are in CSS pixels, from the top left. */
#pragma once

#include "figure/scene/colors.h"
#include "figure/scene/type.h"

typedef struct {
    double x, y, width, height;
} PrismRect;

typedef struct {
    PrismStyle style;
    const char *font;      /* for words; NULL for the default */
    const char *mono_font; /* for code and digits; NULL for the default */
    bool is_pointable;     /* regions say which others they light, for a file that cannot work that out */
} PrismLook;

typedef struct {
    PrismFace face;
    double size;
    PrismColor color;
} PrismPen;

/* A text's rectangle reaches this far above and below its baseline, at size 1. */
#define PRISM_ASCENT 0.86
#define PRISM_DESCENT 0.24

typedef struct {
    PrismRect rect;
    PrismText *text; /* NULL for a box or an arrow */
    double size;     /* of the text, or the radius of the box's corners */
    PrismColor fill;
    PrismColor stroke; /* along the inside of the rectangle */
    double stroke_width;
    /* An arrow runs from one corner to the opposite one, less half of its head, whose width is `size`, on each side. */
    bool is_arrow, points_left, points_up;
    bool is_level; /* it runs straight along the middle of its rectangle instead */
} PrismItem;

/* A curve, and the triangle at its end: x and y of each point. */
typedef struct {
    double curve[8], head[6];
} PrismArrowPath;

PrismArrowPath prism_arrow_path(const PrismItem *arrow);

typedef enum {
    PRISM_REGION_SPAN,       /* `index` is a part of the instruction's text */
    PRISM_REGION_FIELD,      /* `index` is a field */
    PRISM_REGION_BIT,        /* `index` counts the instruction's bits as stored, high bit first */
    PRISM_REGION_REASON,     /* `index` is a field */
    PRISM_REGION_ROW,        /* `index` is one of the compared encodings */
    PRISM_REGION_ROW_BUTTON, /* room for that row's button */
    PRISM_REGION_CELL,       /* `index` is a table's cell */
} PrismRegionKind;

typedef struct {
    PrismRect rect;
    PrismRegionKind kind;
    unsigned index;
    char *name;        /* what a screen reader calls it; NULL for a further part of a region that wraps */
    char *description; /* what it means, or NULL */
    GArray *lights;    /* int: how far on in the scene's regions each one is that belongs with it; or NULL */
} PrismRegion;

typedef struct {
    PrismLook look;
    const PrismPalette *palette;
    double width, height;
    GArray *items;        /* PrismItem */
    GArray *regions;      /* PrismRegion, in reading order */
    GString *title;       /* a few words, and */
    GString *description; /* all that the picture says, for those who cannot see it */
    bool is_moment;       /* a page that takes the place of the one before, as a step does */
    GPtrArray *narrow;    /* on a first page for HTML: all pages again, laid out for a smaller screen; or NULL */
} PrismScene;

PrismScene *prism_scene_new(const PrismLook *look);
void prism_scene_free(PrismScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismScene, prism_scene_free)

/* Whatever is added makes the scene's width and height grow to hold it. */
void prism_scene_fill(PrismScene *scene, PrismRect rect, double radius, PrismColor color);
void prism_scene_stroke(PrismScene *scene, PrismRect rect, double radius, PrismColor color, double width);
/* A filled box with the style's edge, if it has one. */
void prism_scene_tile(PrismScene *scene, PrismRect rect, double radius, PrismColor color);
/* Sets a field's box off from the others, with a line of ink. */
void prism_scene_outline(PrismScene *scene, PrismRect rect, double radius, double width);

/* It leaves and arrives upright. */
void prism_scene_arrow(PrismScene *scene, double from_x, double from_y, double to_x, double to_y, PrismColor color,
                       double head);

/* A straight one, to the left or the right. */
void prism_scene_level_arrow(PrismScene *scene, double from_x, double to_x, double y, PrismColor color, double head);

double prism_scene_measure(const PrismScene *scene, PrismPen pen, const char *string);
/* One line from `x`, centred on the height `middle`. Returns its width. */
double prism_scene_text(PrismScene *scene, PrismPen pen, double x, double middle, const char *string);
/* One line in the middle of `rect`, made smaller if it is wider. */
void prism_scene_center(PrismScene *scene, PrismPen pen, PrismRect rect, const char *string);
/* As many lines of `line.height` as it takes, the first in `line`. Returns their height. */
double prism_scene_paragraph(PrismScene *scene, PrismPen pen, PrismRect line, const char *string);
/* The string, or as much of it as fits into `width` with an ellipsis. */
char *prism_scene_ellipsize(const PrismScene *scene, PrismPen pen, double width, const char *string);
/* How many bytes of `string` go on a line of that width: whole words where it can, and one character at least. */
size_t prism_scene_break(const PrismScene *scene, PrismPen pen, double width, const char *string);

void prism_scene_region(PrismScene *scene, PrismRegionKind kind, unsigned index, PrismRect rect, const char *name,
                        const char *description);

/* Moves all of `part` into `scene`, with its top left at x, y, and frees it. */
void prism_scene_take(PrismScene *scene, PrismScene *part, double x, double y);
void prism_scene_scale(PrismScene *scene, double factor);

/* Draws the items, but no paper behind them. */
void prism_scene_draw(const PrismScene *scene, cairo_t *cr);

PrismRect prism_rect_inset(PrismRect rect, double by);

/* How far inside a box its path runs, so that its line does not reach outside. */
static inline double prism_item_inset(const PrismItem *box)
{
    return box->stroke == PRISM_NO_COLOR ? 0 : box->stroke_width / 2;
}

static inline double prism_item_baseline(const PrismItem *item)
{
    return item->rect.y + PRISM_ASCENT * item->size;
}
