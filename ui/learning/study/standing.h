/* What the stored progress says of tasks, lessons and mistakes. */
#pragma once

#include "learn/lesson/lesson.h"
#include "learn/practice/review.h"
#include "learning/study/progress.h"

typedef struct {
    const char *answer; /* the latest, or for a program the latest that passed; or NULL */
    gboolean is_tried;
    gboolean is_done; /* some answer was right */
} PrismStanding;

PrismStanding prism_standing_of(PrismProgress *progress, const PrismLesson *lesson, const PrismTask *task);
void prism_standing_note(PrismProgress *progress, const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         gboolean is_right);

unsigned prism_standing_count_done(PrismProgress *progress, const PrismLesson *lesson);

/* By its tasks or, if it has none, by having been read. */
gboolean prism_standing_is_finished(PrismProgress *progress, const PrismLesson *lesson);
void prism_standing_note_read(PrismProgress *progress, const PrismLesson *lesson);

/* Forgets the lesson's answers. */
void prism_standing_clear(PrismProgress *progress, const PrismLesson *lesson);

/* Progress is kept under a lesson's path. With its text noted, it can follow the file to a path that has none yet. */
void prism_standing_note_text(PrismProgress *progress, const PrismLesson *lesson);
void prism_standing_follow_move(PrismProgress *progress, const PrismLesson *lesson);

PrismReview prism_standing_review(PrismProgress *progress);
void prism_standing_note_first_try(PrismProgress *progress, const PrismExercise *exercise, const PrismMark *mark);
