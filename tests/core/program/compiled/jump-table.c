/* A stack machine, whose switch becomes a jump table. */
#include <stdio.h>

enum {
    PUSH,
    ADD,
    MULTIPLY,
    DUPLICATE,
    SWAP,
    NEGATE,
    PRINT,
    HALT
};

static volatile unsigned char code[] = {PUSH, 6, DUPLICATE, MULTIPLY, PRINT, PUSH, 9, SWAP, NEGATE, ADD, PRINT, HALT};

int main(void)
{
    int stack[8] = {0};
    int *top = stack;
    for (int at = 0;; at++) {
        int old = *top;
        switch (code[at]) {
        case PUSH: *++top = code[++at]; break;
        case ADD: *--top += old; break;
        case MULTIPLY: *--top *= old; break;
        case DUPLICATE: *++top = old; break;
        case SWAP:
            *top = top[-1];
            top[-1] = old;
            break;
        case NEGATE: *top = -old; break;
        case PRINT: printf("%d at %d\n", old, at); break;
        default: return -old;
        }
    }
}
