/* The model of the Learn page: the course, the lesson whose program is the session's text, and the learner's progress.
 * The session owns it. Its signals:
 *
 *   lesson-changed                    Another lesson or none, or the same one read again or started again.
 *   view-changed
 *   pointed                           Other words of the lesson are pointed at, or none.
 *   wanted                            The Learn page is to be brought into sight.
 *   opened (GFile *, GError *)        What prism_study_open() came to. The error may be NULL.
 *   lesson-requested (PrismLesson *)  The handler calls prism_study_enter() once the session's text is safe. */
#pragma once

#include "learn/lesson/built-in.h"
#include "learning/study/progress.h"
#include "learning/study/shelf.h"
#include "model/session.h"

#define PRISM_TYPE_STUDY (prism_study_get_type())
G_DECLARE_FINAL_TYPE(PrismStudy, prism_study, PRISM, STUDY, GObject)

PrismStudy *prism_session_get_study(PrismSession *session);
PrismShelf *prism_study_get_shelf(PrismStudy *self);
PrismProgress *prism_study_get_progress(PrismStudy *self);

typedef enum {
    PRISM_STUDY_CONTENTS,
    PRISM_STUDY_LESSON,
    PRISM_STUDY_PRACTICE,
    PRISM_STUDY_GLOSSARY,
    PRISM_STUDY_VIEW_COUNT,
} PrismStudyView;

PrismStudyView prism_study_get_view(PrismStudy *self);
void prism_study_set_view(PrismStudy *self, PrismStudyView view);

/* Shows a course's contents, or requests a single lesson. NULL is our own course. */
void prism_study_open(PrismStudy *self, GFile *location);

/* Takes up the course that was used last, unless there is one already. */
void prism_study_prepare(PrismStudy *self);

/* Requests the lesson that was open when a window was last closed, if one was. */
void prism_study_resume(PrismStudy *self);

/* The lesson of the course that was entered last, or NULL. */
const PrismLesson *prism_study_find_latest(PrismStudy *self);

void prism_study_request(PrismStudy *self, const PrismLesson *lesson);
void prism_study_enter(PrismStudy *self, const PrismLesson *lesson);

/* It lasts until the session loads another text. May be NULL. */
const PrismLesson *prism_study_get_lesson(PrismStudy *self);

/* Whether the session's text is the lesson's program, which it is until it is saved as a file. Edits to it are stored,
 * and so leave the session unmodified. */
gboolean prism_study_holds_text(PrismStudy *self);

/* Stores them now. After this, the session is modified if they could not be. */
void prism_study_secure(PrismStudy *self);

/* Whether the session's text differs from the lesson's program. Restoring that can be undone. */
gboolean prism_study_is_edited(PrismStudy *self);
void prism_study_restore_program(PrismStudy *self);

/* Also forgets the answers. */
void prism_study_start_again(PrismStudy *self);

/* A phrase of the lesson, or NULL. */
void prism_study_point(PrismStudy *self, const PrismPhrase *phrase);
const PrismPhrase *prism_study_get_pointed(PrismStudy *self);

/* Of PrismGlossaryEntry; and the entry of that id, or NULL. */
const GArray *prism_study_get_glossary(PrismStudy *self);
const PrismGlossaryEntry *prism_study_find_term(PrismStudy *self, const char *id);

/* As its window closes: writes what is unwritten, and stops reading. */
void prism_study_close(PrismStudy *self);
