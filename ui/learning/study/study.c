#include "learning/study/study.h"

#include "learning/study/progress-file.h"
#include "learning/study/standing.h"
#include "model/edits.h"

#include <glib/gi18n-lib.h>

#define OWN_COURSE "built-in"

typedef enum {
    PURPOSE_OPEN,
    PURPOSE_PREPARE,
    PURPOSE_RESUME,
} Purpose;

struct _PrismStudy {
    GObject parent;
    PrismSession *session;   /* its owner */
    PrismProgress *progress; /* read when it is first asked for */
    PrismShelf *shelf;
    Purpose purpose; /* of what the shelf is opening */
    PrismStudyView view;
    PrismLesson *lesson;
    PrismProject *project; /* the session's, for as long as its text is the lesson's program */
    const PrismPhrase *pointed;
    GArray *glossary; /* read when it is first asked for */
    gboolean has_warned;
};

G_DEFINE_FINAL_TYPE(PrismStudy, prism_study, G_TYPE_OBJECT)

static const char *own_text(const PrismLesson *lesson)
{
    return lesson->program ? lesson->program->text : "";
}

static const char *kept_text(PrismStudy *self)
{
    const char *edited = prism_progress_get(self->progress, self->lesson->id, "program");
    return edited ? edited : own_text(self->lesson);
}

gboolean prism_study_holds_text(PrismStudy *self)
{
    return self->lesson && self->project == prism_session_get_project(self->session);
}

static gboolean has_text(PrismStudy *self, const char *text)
{
    g_autofree char *present = prism_session_dup_text(self->session);
    return g_str_equal(present, text);
}

gboolean prism_study_is_edited(PrismStudy *self)
{
    return self->lesson && !has_text(self, own_text(self->lesson));
}

static void keep_edits(PrismStudy *self)
{
    if (!prism_study_holds_text(self) || !prism_session_get_modified(self->session))
        return;
    g_autoptr(GBytes) text = prism_session_dup_bytes(self->session);
    prism_progress_set(self->progress, self->lesson->id, "program",
                       prism_study_is_edited(self) ? g_bytes_get_data(text, NULL) : NULL);
    if (!prism_progress_get_failure(self->progress))
        prism_session_set_saved(self->session, text);
}

void prism_study_secure(PrismStudy *self)
{
    keep_edits(self);
    if (prism_study_holds_text(self))
        prism_progress_flush(self->progress);
}

static void on_progress_changed(PrismStudy *self)
{
    const char *failure = prism_progress_get_failure(self->progress);
    if (failure && !self->has_warned) {
        g_autofree char *warning = g_strdup_printf(_("Your progress cannot be kept: %s"), failure);
        prism_session_announce(self->session, warning);
    }
    self->has_warned = failure != NULL;
    if (!prism_study_holds_text(self))
        return;
    if (failure && prism_study_is_edited(self))
        prism_session_set_saved(self->session, NULL);
    else if (prism_session_get_modified(self->session))
        keep_edits(self);
    else if (!has_text(self, kept_text(self))) /* another window has edited it */
        prism_session_replace_text(self->session, kept_text(self));
}

PrismProgress *prism_study_get_progress(PrismStudy *self)
{
    if (!self->progress) {
        self->progress = prism_progress_new();
        g_signal_connect_object(self->progress, "changed", G_CALLBACK(on_progress_changed), self, G_CONNECT_SWAPPED);
    }
    return self->progress;
}

PrismShelf *prism_study_get_shelf(PrismStudy *self)
{
    return self->shelf;
}

PrismStudyView prism_study_get_view(PrismStudy *self)
{
    return self->view;
}

void prism_study_set_view(PrismStudy *self, PrismStudyView view)
{
    if (self->view == view)
        return;
    self->view = view;
    g_signal_emit_by_name(self, "view-changed");
}

static void show(PrismStudy *self, PrismStudyView view)
{
    prism_study_set_view(self, view);
    g_signal_emit_by_name(self, "wanted");
}

void prism_study_point(PrismStudy *self, const PrismPhrase *phrase)
{
    if (self->pointed == phrase)
        return;
    self->pointed = phrase;
    g_signal_emit_by_name(self, "pointed");
}

const PrismPhrase *prism_study_get_pointed(PrismStudy *self)
{
    return self->pointed;
}

const PrismLesson *prism_study_get_lesson(PrismStudy *self)
{
    return self->lesson;
}

/* Returns the former one, which widgets hold until they are told. */
static PrismLesson *take_lesson(PrismStudy *self, const PrismLesson *lesson)
{
    PrismLesson *former = self->lesson;
    prism_study_point(self, NULL);
    self->lesson = lesson ? prism_lesson_ref(lesson) : NULL;
    if (lesson)
        prism_standing_note_text(prism_study_get_progress(self), lesson);
    return former;
}

static void load_program(PrismStudy *self)
{
    g_autofree char *text = g_strdup(kept_text(self));
    g_clear_pointer(&self->project, prism_project_unref);
    self->project = prism_project_ref(self->lesson->project);
    prism_session_load_full(self->session,
                            (PrismLoading){.text = text, .title = self->lesson->title, .project = self->project});
}

static void on_loaded(PrismStudy *self)
{
    if (!self->lesson || prism_study_holds_text(self))
        return;
    G_GNUC_UNUSED g_autoptr(PrismLesson) former = take_lesson(self, NULL);
    prism_progress_set(self->progress, "place", "lesson", NULL);
    if (self->view == PRISM_STUDY_LESSON)
        prism_study_set_view(self, PRISM_STUDY_CONTENTS);
    g_signal_emit_by_name(self, "lesson-changed");
}

static char *dup_course_address(PrismStudy *self)
{
    GFile *location = prism_shelf_get_location(self->shelf);
    return location ? g_file_get_uri(location) : g_strdup(OWN_COURSE);
}

/* An id may be a path in any character set. */
static void note_lesson(PrismStudy *self, const char *group, const PrismLesson *lesson)
{
    g_autofree char *id = g_uri_escape_string(lesson->id, "/", FALSE);
    prism_progress_set(prism_study_get_progress(self), group, "lesson", id);
}

static const PrismLesson *find_noted(PrismStudy *self, const char *group)
{
    g_autofree char *id =
        g_uri_unescape_string(prism_progress_get(prism_study_get_progress(self), group, "lesson"), NULL);
    return prism_shelf_find(self->shelf, id, 0);
}

const PrismLesson *prism_study_find_latest(PrismStudy *self)
{
    g_autofree char *course = dup_course_address(self);
    return find_noted(self, course);
}

void prism_study_enter(PrismStudy *self, const PrismLesson *lesson)
{
    g_autofree char *course = dup_course_address(self);
    G_GNUC_UNUSED g_autoptr(PrismLesson) former = take_lesson(self, lesson);
    note_lesson(self, course, lesson);
    note_lesson(self, "place", lesson);
    prism_progress_set(self->progress, "place", "course", course);
    load_program(self);
    g_signal_emit_by_name(self, "lesson-changed");
    show(self, PRISM_STUDY_LESSON);
}

void prism_study_request(PrismStudy *self, const PrismLesson *lesson)
{
    if (self->lesson && g_str_equal(self->lesson->id, lesson->id))
        show(self, PRISM_STUDY_LESSON);
    else
        g_signal_emit_by_name(self, "lesson-requested", lesson);
}

void prism_study_restore_program(PrismStudy *self)
{
    if (prism_study_is_edited(self))
        prism_session_replace_text(self->session, own_text(self->lesson));
}

void prism_study_start_again(PrismStudy *self)
{
    prism_standing_clear(self->progress, self->lesson);
    prism_progress_set(self->progress, self->lesson->id, "top", NULL);
    prism_study_restore_program(self);
    g_signal_emit_by_name(self, "lesson-changed");
}

/* The open lesson follows its file. The learner's edits win over a new program. */
static void on_course_changed(PrismStudy *self)
{
    keep_edits(self);
    const GPtrArray *lessons = prism_shelf_get_course(self->shelf)->lessons;
    for (guint i = 0; i < lessons->len; i++)
        prism_standing_follow_move(prism_study_get_progress(self), lessons->pdata[i]);
    const PrismLesson *lesson = self->lesson ? prism_shelf_find(self->shelf, self->lesson->id, 0) : NULL;
    if (!lesson)
        return;
    g_autoptr(PrismLesson) former = take_lesson(self, lesson);
    gboolean differs = !g_str_equal(own_text(former), own_text(lesson)) || !g_str_equal(former->title, lesson->title);
    if (differs && prism_study_holds_text(self) && !prism_session_get_modified(self->session))
        load_program(self);
    g_signal_emit_by_name(self, "lesson-changed");
}

static void on_opened(PrismStudy *self, GFile *location, const GError *error)
{
    if (self->purpose != PURPOSE_OPEN) {
        const PrismLesson *lesson = self->purpose == PURPOSE_RESUME ? find_noted(self, "place") : NULL;
        if (error && location)
            prism_shelf_open(self->shelf, NULL);
        else if (lesson && !prism_session_get_modified(self->session))
            prism_study_request(self, lesson);
        return;
    }
    if (location)
        g_signal_emit_by_name(self, "opened", location, error);
    if (error) {
        prism_study_prepare(self);
        return;
    }
    g_autofree char *course = dup_course_address(self);
    prism_progress_set(prism_study_get_progress(self), "place", "course", course);
    show(self, PRISM_STUDY_CONTENTS);
    if (location && prism_is_lesson_name(g_file_peek_path(location)))
        prism_study_request(self, prism_shelf_get_course(self->shelf)->lessons->pdata[0]);
}

void prism_study_open(PrismStudy *self, GFile *location)
{
    self->purpose = PURPOSE_OPEN;
    prism_shelf_open(self->shelf, location);
}

void prism_study_prepare(PrismStudy *self)
{
    if (prism_shelf_get_course(self->shelf) || prism_shelf_is_opening(self->shelf))
        return;
    const char *course = prism_progress_get(prism_study_get_progress(self), "place", "course");
    g_autoptr(GFile) location = course && !g_str_equal(course, OWN_COURSE) ? g_file_new_for_uri(course) : NULL;
    self->purpose = PURPOSE_PREPARE;
    prism_shelf_open(self->shelf, location);
}

void prism_study_resume(PrismStudy *self)
{
    g_autofree char *path = prism_progress_file_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        !prism_progress_get(prism_study_get_progress(self), "place", "lesson"))
        return;
    prism_study_prepare(self);
    self->purpose = PURPOSE_RESUME;
}

const GArray *prism_study_get_glossary(PrismStudy *self)
{
    self->glossary = self->glossary ? self->glossary : prism_glossary_read();
    return self->glossary;
}

const PrismGlossaryEntry *prism_study_find_term(PrismStudy *self, const char *id)
{
    return prism_glossary_find(prism_study_get_glossary(self), id);
}

void prism_study_close(PrismStudy *self)
{
    g_object_run_dispose(G_OBJECT(self->shelf));
    keep_edits(self);
    if (self->progress)
        prism_progress_flush(self->progress);
}

PrismStudy *prism_session_get_study(PrismSession *session)
{
    PrismStudy *self = g_object_get_data(G_OBJECT(session), "study");
    if (self)
        return self;
    self = g_object_new(PRISM_TYPE_STUDY, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "study", self, g_object_unref);
    g_signal_connect_object(session, "notify::modified", G_CALLBACK(keep_edits), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    return self;
}

static void finalize(GObject *object)
{
    PrismStudy *self = PRISM_STUDY(object);
    g_clear_object(&self->progress);
    g_object_unref(self->shelf);
    g_clear_pointer(&self->glossary, g_array_unref);
    g_clear_pointer(&self->lesson, prism_lesson_unref);
    g_clear_pointer(&self->project, prism_project_unref);
    G_OBJECT_CLASS(prism_study_parent_class)->finalize(object);
}

static void prism_study_class_init(PrismStudyClass *klass)
{
    static const char *const plain_signals[] = {"lesson-changed", "view-changed", "pointed", "wanted"};
    G_OBJECT_CLASS(klass)->finalize = finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(plain_signals); i++)
        g_signal_new(plain_signals[i], PRISM_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("opened", PRISM_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_FILE,
                 G_TYPE_ERROR);
    g_signal_new("lesson-requested", PRISM_TYPE_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void prism_study_init(PrismStudy *self)
{
    self->shelf = g_object_new(PRISM_TYPE_SHELF, NULL);
    g_signal_connect_object(self->shelf, "changed", G_CALLBACK(on_course_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->shelf, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
}
