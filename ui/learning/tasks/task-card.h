/* A lesson's task of any kind, under its number and whether it is done. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_TASK_CARD (prism_task_card_get_type())
G_DECLARE_FINAL_TYPE(PrismTaskCard, prism_task_card, PRISM, TASK_CARD, GtkBox)

GtkWidget *prism_task_card_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task);
