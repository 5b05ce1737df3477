/* String literals with every kind of escape, and tables of pointers to them. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const words[] = {"tab\there", "quote\" and \\", "; # /* not comments */", "%eax 100%",
                                    "\303\251t\303\251"};

int main(void)
{
    char line[80] = "start:";
    size_t total = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        total += strlen(words[i]);
        snprintf(line + 6, sizeof line - 6, "%s\b\f\r", words[i]);
        for (char *at = line; *at; at++)
            *at = (char)toupper((unsigned char)*at);
        puts(line);
    }
    return (int)total + (strstr(line, "START") == line);
}
