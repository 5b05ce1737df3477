#include "source/project.h"

#include <stdlib.h>

static void file_free(void *data)
{
    PrismSourceFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->text);
    g_free(file);
}

GPtrArray *prism_source_files_new(void)
{
    return g_ptr_array_new_with_free_func(file_free);
}

void prism_source_files_add(GPtrArray *files, const PrismSourceFile *file)
{
    PrismSourceFile copy = {g_strdup(file->path), g_bytes_ref(file->text), file->charset,
                            .is_built_in = file->is_built_in};
    g_ptr_array_add(files, g_memdup2(&copy, sizeof copy));
}

PrismProject *prism_project_new(const char *path)
{
    PrismProject *project = g_atomic_rc_box_new0(PrismProject);
    project->path = g_strdup(path);
    project->folders = g_ptr_array_new_with_free_func(g_free);
    project->definitions = g_ptr_array_new_with_free_func(g_free);
    project->linked = prism_source_files_new();
    return project;
}

PrismProject *prism_project_ref(PrismProject *project)
{
    return g_atomic_rc_box_acquire(project);
}

static void project_clear(void *data)
{
    PrismProject *project = data;
    g_free(project->path);
    g_ptr_array_unref(project->folders);
    g_ptr_array_unref(project->definitions);
    g_ptr_array_unref(project->linked);
    g_clear_pointer(&project->within, g_ptr_array_unref);
}

void prism_project_unref(PrismProject *project)
{
    g_atomic_rc_box_release_full(project, project_clear);
}

char *prism_real_path_within(const char *path, const char *place)
{
    g_autofree char *real_place = place ? realpath(place, NULL) : NULL;
    g_autofree char *real = real_place ? realpath(path, NULL) : NULL;
    bool is_within = real && g_str_has_prefix(real, real_place) && strchr("/", real[strlen(real_place)]);
    return is_within ? g_steal_pointer(&real) : NULL;
}
