#include "habits/comment.h"

#include "habits/habits.h"

#include <glib.h>
#include <string.h>

static const char *skip_back(const char *text, const char *at, const char *characters)
{
    while (at > text && at[-1] && strchr(characters, at[-1]))
        at--;
    return at;
}

const char *prism_find_setting(const char *text, size_t length, const char *from, const char *key, const char **line)
{
    for (const char *at = from; length && (at = memmem(at, text + length - at, key, strlen(key)));) {
        const char *after_mark = skip_back(text, at, PRISM_BLANKS);
        const char *mark = skip_back(text, after_mark, ";#/");
        const char *start = skip_back(text, mark, PRISM_BLANKS);
        at += strlen(key);
        if (mark == after_mark || (start > text && start[-1] != '\n'))
            continue;
        if (line)
            *line = start;
        return at + strspn(at, PRISM_BLANKS);
    }
    return NULL;
}

const char *prism_comment_after(const char *comment, const char *word)
{
    comment += strspn(comment, ";#" PRISM_BLANKS);
    if (strncmp(comment, word, strlen(word)) != 0)
        return NULL;
    comment += strlen(word);
    return strchr(PRISM_BLANKS "\r\n", *comment) ? comment + strspn(comment, PRISM_BLANKS) : NULL;
}

char *prism_comment_copy(const char *text, size_t length)
{
    GString *copy = g_string_sized_new(length);
    char quote = '\0';
    for (size_t at = 0; at < length; at++) {
        bool is_no_break = !quote && at + 1 < length && memcmp(text + at, "\xc2\xa0", 2) == 0;
        if (quote ? text[at] == quote : text[at] == '"' || text[at] == '\'')
            quote = quote ? '\0' : text[at];
        else if (text[at] == '\\' && quote != '\'' && at + 1 < length)
            g_string_append_c(copy, text[at++]);
        g_string_append_c(copy, is_no_break ? ' ' : text[at]);
        at += is_no_break;
    }
    return g_string_free(copy, FALSE);
}

PrismEncodingComment prism_find_encoding_comment(const char *text, size_t length)
{
    const char *line;
    for (const char *at = text; (at = prism_find_setting(text, length, at, PRISM_ENCODING_KEY, &line));) {
        PrismAssembler assembler = prism_assembler_find(at, strcspn(at, PRISM_BLANKS "\r\n"));
        if (assembler)
            return (PrismEncodingComment){assembler, line - text};
    }
    return (PrismEncodingComment){0};
}
