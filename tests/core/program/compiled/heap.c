/* A search tree on the heap. */
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    struct Node *children[2];
    unsigned key;
} Node;

static void insert(Node **link, unsigned key)
{
    while (*link)
        link = &(*link)->children[key > (*link)->key];
    *link = calloc(1, sizeof **link);
    if (!*link)
        abort();
    (*link)->key = key;
}

static int print_and_free(Node *node)
{
    if (!node)
        return 0;
    int left = print_and_free(node->children[0]);
    printf("%u,", node->key);
    int right = print_and_free(node->children[1]);
    free(node);
    return 1 + (left > right ? left : right);
}

int main(void)
{
    Node *root = NULL;
    for (unsigned i = 1; i < 40; i++)
        insert(&root, i * 2654435761U % 101);
    return print_and_free(root);
}
