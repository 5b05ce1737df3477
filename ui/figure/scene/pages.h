/* Stacks scenes onto pages. */
#pragma once

#include "figure/scene/scene.h"

typedef struct {
    double width;  /* of a page, with its margins; 0 for as wide as the widest block */
    double height; /* that a page must not pass */
    bool is_paper; /* even a single page has that height */
    double margin;
    double gap; /* between blocks */
} PrismPageFrame;

/* An array that owns scenes. */
GPtrArray *prism_scenes_new(void);

/* Takes the blocks, of which there is one at least, and leaves their array empty. A block is never split; one that is
 * too large for a page is scaled down. All pages have one size, and each is numbered if there are several. */
GPtrArray *prism_pages_stack(GPtrArray *blocks, const PrismPageFrame *frame);
