#include "habits/comment.h"

#include "habits/habits.h"

#include <string.h>

#define SPACE " \t"

static const char *skip_back(const char *text, const char *at, const char *characters)
{
    while (at > text && at[-1] && strchr(characters, at[-1]))
        at--;
    return at;
}

const char *prism_find_setting(const char *text, size_t length, const char *from, const char *key, const char **line)
{
    for (const char *at = from; length && (at = memmem(at, text + length - at, key, strlen(key)));) {
        const char *after_mark = skip_back(text, at, SPACE);
        const char *mark = skip_back(text, after_mark, ";#/");
        const char *start = skip_back(text, mark, SPACE);
        at += strlen(key);
        if (mark == after_mark || (start > text && start[-1] != '\n'))
            continue;
        if (line)
            *line = start;
        return at + strspn(at, SPACE);
    }
    return NULL;
}

PrismEncodingComment prism_find_encoding_comment(const char *text, size_t length)
{
    const char *line;
    for (const char *at = text; (at = prism_find_setting(text, length, at, PRISM_ENCODING_KEY, &line));) {
        PrismAssembler assembler = prism_assembler_find(at, strcspn(at, SPACE "\r\n"));
        if (assembler)
            return (PrismEncodingComment){assembler, line - text};
    }
    return (PrismEncodingComment){0};
}
