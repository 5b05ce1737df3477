/* What holds for every scene: nothing is clipped, and no text runs into another, a line or an arrow. */
#pragma once

#include "figure/order/fulfil.h"

#define SLACK 0.02

PrismProgram *assemble(const char *text);
void check_scene(const PrismScene *scene);
GPtrArray *checked_pages(const PrismFigure *figure, const PrismProgram *program);

/* From the text of a fenced block: its order, run if need be; and its one page, checked. */
PrismFigureOrder *fulfilled(const char *block);
PrismScene *drawn(const char *block);

const PrismItem *item_at(const PrismScene *scene, guint i);
bool holds(PrismRect outer, PrismRect inner);
unsigned count_texts(const PrismScene *scene, const char *string);
PrismRect text_rect(const PrismScene *scene, const char *string, unsigned nth);
