/* The parts of SVG that HTML is made of too. */
#pragma once

#include "figure/scene/scene.h"

#define PRISM_SVG_NAMESPACES "xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""

/* The pictures of one file share their definitions. */
typedef struct {
    GString *body;
    GString *glyphs, *dark_rules;
    GHashTable *glyph_ids; /* by outline */
    GHashTable *names;     /* the ids and classes that are defined */
    bool shares_words;     /* the outlines of each text are written once, for pictures that are much alike */
} PrismSvg;

PrismSvg prism_svg_start(void);
void prism_svg_clear(PrismSvg *svg);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismSvg, prism_svg_clear)

void prism_svg_add_items(PrismSvg *svg, const PrismScene *scene, bool transparent);

/* These leave their tag open for more attributes. */
void prism_svg_open(GString *out, const PrismScene *scene);
void prism_svg_open_rect(PrismSvg *svg, PrismRect rect, double radius);

/* What the body so far refers to. */
void prism_svg_append_definitions(GString *out, const PrismSvg *svg);
