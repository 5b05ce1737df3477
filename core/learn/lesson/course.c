#include "learn/lesson/course.h"

#include "learn/lesson/built-in.h"
#include "learn/lesson/markdown.h"
#include "program/error.h"

#include <glib/gi18n-lib.h>

#define TITLE_FILE "README.md"

/* A folder on disk, or among the resources if the course has none. */
typedef struct {
    PrismCourse *course;
    GCancellable *cancellable;
} CourseWalk;

static int compare_names(const void *one, const void *other)
{
    g_autofree char *first = g_filename_display_name(*(char *const *)one);
    g_autofree char *second = g_filename_display_name(*(char *const *)other);
    g_autofree char *first_key = g_utf8_collate_key_for_filename(first, -1);
    g_autofree char *second_key = g_utf8_collate_key_for_filename(second, -1);
    return strcmp(first_key, second_key);
}

/* In order, and with a slash after those of folders. What leads out of the course is left out. */
static GPtrArray *list_names(const CourseWalk *walk, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) resources = walk->course->folder ? NULL : g_resources_enumerate_children(folder, 0, NULL);
    for (char **name = resources; name && *name; name++)
        g_ptr_array_add(names, g_strdup(*name));
    g_autoptr(GDir) entries = walk->course->folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *real = *name == '.' ? NULL : prism_real_path_within(path, walk->course->folder);
        if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(names, g_strconcat(name, "/", NULL));
        else if (real && g_file_test(real, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static PrismLesson *read_lesson(const CourseWalk *walk, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!walk->course->folder) {
        g_autofree char *text = prism_built_in_markdown(path);
        const char *stem = name + strspn(name, G_CSET_DIGITS);
        stem += *stem == '-';
        g_autofree char *id = g_strdup_printf("built-in/%.*s", (int)(strrchr(stem, '.') - stem), stem);
        return prism_lesson_parse(text, NULL, id);
    }
    g_autoptr(GError) error = NULL;
    PrismLesson *lesson = prism_lesson_read(path, &error);
    if (!lesson) {
        lesson = prism_lesson_parse("", path, NULL);
        g_array_append_val(lesson->mistakes, ((PrismLessonMistake){1, g_strdup(error->message)}));
    }
    return lesson;
}

static char *read_title(const CourseWalk *walk, const char *folder, GPtrArray *names)
{
    bool has_file = g_ptr_array_find_with_equal_func(names, TITLE_FILE, g_str_equal, NULL);
    g_autoptr(PrismLesson) page = has_file ? read_lesson(walk, folder, TITLE_FILE) : NULL;
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return page && !g_str_equal(page->title, TITLE_FILE) ? g_strdup(page->title)
                                                         : g_filename_display_basename(absolute);
}

static void free_chapter(void *data)
{
    PrismChapter *chapter = data;
    g_free(chapter->title);
    g_ptr_array_unref(chapter->lessons);
    g_free(chapter);
}

static bool goes_on(const CourseWalk *walk)
{
    return walk->course->lessons->len <= PRISM_MAX_COURSE_LESSONS && !g_cancellable_is_cancelled(walk->cancellable);
}

static void read_chapter(const CourseWalk *walk, const char *folder, GPtrArray *names)
{
    g_autoptr(GPtrArray) lessons = g_ptr_array_new_with_free_func((GDestroyNotify)prism_lesson_unref);
    for (unsigned i = 0; i < names->len && goes_on(walk); i++) {
        const char *name = names->pdata[i];
        if (prism_is_lesson_name(name) && !g_str_equal(name, TITLE_FILE)) {
            g_ptr_array_add(lessons, read_lesson(walk, folder, name));
            g_ptr_array_add(walk->course->lessons, lessons->pdata[lessons->len - 1]);
        }
    }
    if (lessons->len) {
        PrismChapter chapter = {read_title(walk, folder, names), g_steal_pointer(&lessons)};
        g_ptr_array_add(walk->course->chapters, g_memdup2(&chapter, sizeof chapter));
    }
}

static PrismCourse *new_course(const char *folder)
{
    PrismCourse course = {NULL, g_strdup(folder), g_ptr_array_new_with_free_func(free_chapter), g_ptr_array_new()};
    return g_memdup2(&course, sizeof course);
}

static PrismCourse *read_course(const char *folder, bool is_on_disk, GCancellable *cancellable)
{
    PrismCourse *course = new_course(is_on_disk ? folder : NULL);
    CourseWalk walk = {course, cancellable};
    g_autoptr(GPtrArray) names = list_names(&walk, folder);
    course->title = read_title(&walk, folder, names);
    read_chapter(&walk, folder, names);
    for (unsigned i = 0; i < names->len && goes_on(&walk); i++) {
        if (g_str_has_suffix(names->pdata[i], "/")) {
            g_autofree char *below = g_build_filename(folder, names->pdata[i], NULL);
            g_autoptr(GPtrArray) names_below = list_names(&walk, below);
            read_chapter(&walk, below, names_below);
        }
    }
    return course;
}

static PrismCourse *read_lone_lesson(const char *path, GError **error)
{
    PrismLesson *lesson = prism_lesson_read(path, error);
    if (!lesson)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    PrismCourse *course = new_course(folder);
    course->title = g_strdup(lesson->title);
    PrismChapter chapter = {g_strdup(lesson->title),
                            g_ptr_array_new_with_free_func((GDestroyNotify)prism_lesson_unref)};
    g_ptr_array_add(chapter.lessons, lesson);
    g_ptr_array_add(course->lessons, lesson);
    g_ptr_array_add(course->chapters, g_memdup2(&chapter, sizeof chapter));
    return course;
}

PrismCourse *prism_course_read(const char *path, GCancellable *cancellable, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_lone_lesson(path, error);
    g_autoptr(GDir) readable = g_dir_open(path, 0, error);
    g_autoptr(PrismCourse) course = readable ? read_course(path, true, cancellable) : NULL;
    if (!course || g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (course->lessons->len > PRISM_MAX_COURSE_LESSONS)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE,
                    _("a course can have at most %d lessons"), PRISM_MAX_COURSE_LESSONS);
    else if (course->lessons->len == 0)
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED,
                            _("this folder has no lesson, whose name would end in .md"));
    else
        return g_steal_pointer(&course);
    return NULL;
}

PrismCourse *prism_course_built_in(void)
{
    return read_course(PRISM_LESSONS_RESOURCE, false, NULL);
}

void prism_course_free(PrismCourse *course)
{
    g_free(course->title);
    g_free(course->folder);
    g_ptr_array_unref(course->lessons);
    g_ptr_array_unref(course->chapters);
    g_free(course);
}
