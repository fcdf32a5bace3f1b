/* An experiment costs a compilation, so edits are tried in batches. A batch that still fails is
 * followed by one of twice the size, and one that passes is halved. */
#include "generator/shrink.h"

#include "generator/edit.h"
#include "generator/evaluate.h"
#include "generator/print-code.h"
#include "generator/print-file.h"
#include "generator/tidy.h"

#define LINE_WEIGHT 24
#define NODE_WEIGHT 4
#define FEATURE_WEIGHT 8

#define FIRST_DELETIONS 4

typedef struct {
    ClaTree *tree;
    guint weight;
    guint width;
    ClaShrinkJudge judge;
    gpointer data;
    gboolean tidies; /* it still fails when it is tidied, so every candidate is */
    gboolean stopped;
    GHashTable
        *refused; /* the simplifications that made it pass, which are too many to try twice */
} Shrinker;

/* Where a pass over a list of edits has come to. */
typedef struct {
    guint next;
    guint batch;
    guint suspects; /* from there on, so many edits together have made it pass; or 0 */
} Cursor;

typedef struct {
    ClaTree *tree;
    guint weight;
    guint edits;    /* that it has */
    guint end;      /* the index after the last of them */
    guint suspects; /* as its cursor had them */
} Candidate;

static guint weigh_node(const ClaNode *node)
{
    guint weight = NODE_WEIGHT + (node->kind == CLA_NODE_ASSIGN && node->operation != CLA_OP_NONE);

    if (node->kind == CLA_NODE_LITERAL)
        return MIN((guint64) node->number, NODE_WEIGHT - 1);
    for (guint i = 0; i < node->children->len; i++)
        weight += weigh_node(cla_node_child(node, i));
    return weight;
}

/* How hard @tree is to read; G_MAXUINT if it is not valid. */
static guint weigh(const ClaTree *tree)
{
    g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);

    if (evaluation.fault)
        return G_MAXUINT;

    g_autofree char *code = cla_print_code(tree);
    guint weight = weigh_node(tree->root) + cla_tree_range_items(tree) + (tree->inputs != 0) +
                   FEATURE_WEIGHT * __builtin_popcount(evaluation.features);

    for (const char *c = code; *c; c++)
        weight += *c == '\n' ? LINE_WEIGHT : 0;
    return weight;
}

static char *name_edit(ClaEdit edit)
{
    return g_strdup_printf("%d %u %u", edit.kind, edit.serial, edit.choice);
}

/* Adds @edit to @candidate, if that makes a valid and lighter tree. */
static void extend(const Shrinker *shrinker, Candidate *candidate, ClaEdit edit)
{
    g_autofree char *name = name_edit(edit);
    g_autoptr(ClaTree) tree = cla_tree_copy(candidate->tree);

    if (g_hash_table_contains(shrinker->refused, name) || !cla_edit_apply(edit, tree))
        return;
    if (shrinker->tidies)
        cla_tidy(tree);

    guint weight = weigh(tree);
    if (weight >= candidate->weight)
        return;
    cla_tree_free(candidate->tree);
    *candidate = (Candidate){g_steal_pointer(&tree), weight, .edits = candidate->edits + 1};
}

static Candidate make_candidate(const Shrinker *shrinker, const GArray *edits, Cursor cursor)
{
    Candidate candidate = {cla_tree_copy(shrinker->tree), shrinker->weight,
                           .suspects = cursor.suspects};

    while (cursor.next < edits->len && candidate.edits < cursor.batch)
        extend(shrinker, &candidate, g_array_index(edits, ClaEdit, cursor.next++));
    candidate.end = cursor.next;
    return candidate;
}

static Cursor move_on_from_pass(Cursor cursor, const Candidate *passed)
{
    return passed->edits > 1 ? (Cursor){cursor.next, passed->edits / 2, passed->edits}
                             : (Cursor){passed->end, 1, 0};
}

static Cursor move_on_from_failure(const Candidate *failed)
{
    guint suspects = failed->suspects - MIN(failed->suspects, failed->edits);

    return (Cursor){failed->end, suspects > 0 ? MAX(suspects / 2, 1) : 2 * failed->edits, suspects};
}

static void clear_candidate(gpointer data)
{
    g_clear_pointer(&((Candidate *) data)->tree, cla_tree_free);
}

static GArray *new_candidates(void)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    g_array_set_clear_func(candidates, clear_candidate);
    return candidates;
}

/* Keeps the first of @candidates that fails. Returns its index, or their number if none does. */
static guint try_candidates(Shrinker *shrinker, GArray *candidates)
{
    g_auto(GStrv) files = g_new0(char *, candidates->len + 1);

    for (guint i = 0; i < candidates->len; i++)
        files[i] = cla_print_file(g_array_index(candidates, Candidate, i).tree);

    int reply =
        candidates->len > 0 ? shrinker->judge(files, shrinker->data) : CLA_SHRINK_NONE_FAILS;
    shrinker->stopped = reply == CLA_SHRINK_STOP;
    if (reply < 0)
        return candidates->len;

    Candidate *kept = &g_array_index(candidates, Candidate, reply);
    cla_tree_free(shrinker->tree);
    shrinker->tree = g_steal_pointer(&kept->tree);
    shrinker->weight = kept->weight;
    return reply;
}

/* Each candidate is the one that would be next if those before it pass. */
static Cursor take_step(Shrinker *shrinker, const GArray *edits, Cursor cursor)
{
    g_autoptr(GArray) candidates = new_candidates();

    while (candidates->len < shrinker->width && cursor.next < edits->len) {
        Candidate candidate = make_candidate(shrinker, edits, cursor);

        cursor = move_on_from_pass(cursor, &candidate);
        if (candidate.edits > 0)
            g_array_append_val(candidates, candidate);
        else
            clear_candidate(&candidate);
    }

    guint kept = try_candidates(shrinker, candidates);
    const Candidate *all = (const Candidate *) candidates->data;

    for (guint i = 0; i < kept; i++) {
        ClaEdit last = g_array_index(edits, ClaEdit, all[i].end - 1);

        if (all[i].edits == 1 && last.kind == CLA_EDIT_SIMPLIFY)
            g_hash_table_add(shrinker->refused, name_edit(last));
    }
    return kept == candidates->len ? cursor : move_on_from_failure(&all[kept]);
}

static void try_tidying(Shrinker *shrinker)
{
    g_autoptr(GArray) candidates = new_candidates();
    Candidate candidate = {.tree = cla_tree_copy(shrinker->tree)};

    cla_tidy(candidate.tree);
    candidate.weight = weigh(candidate.tree);
    g_array_append_val(candidates, candidate);
    shrinker->tidies =
        candidate.weight == shrinker->weight ||
        (candidate.weight < shrinker->weight && try_candidates(shrinker, candidates) == 0);
}

static void run_pass(Shrinker *shrinker, ClaEditKind kind, guint batch)
{
    g_autoptr(GArray) edits = cla_edits_list(shrinker->tree, kind);

    for (Cursor cursor = {0, batch, 0}; cursor.next < edits->len && !shrinker->stopped;)
        cursor = take_step(shrinker, edits, cursor);
}

ClaTree *cla_shrink(const ClaTree *tree, guint width, ClaShrinkJudge judge, gpointer data)
{
    g_return_val_if_fail(tree != NULL && width > 0 && judge != NULL, NULL);

    g_autoptr(GHashTable) refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Shrinker shrinker = {cla_tree_copy(tree), weigh(tree), width, judge, data, .refused = refused};

    for (guint before = G_MAXUINT; shrinker.weight < before && !shrinker.stopped;) {
        guint deletions = before == G_MAXUINT ? FIRST_DELETIONS : 1;

        before = shrinker.weight;
        try_tidying(&shrinker);
        for (ClaEditKind kind = 0; kind < CLA_EDIT_KINDS; kind++)
            run_pass(&shrinker, kind, kind == CLA_EDIT_DELETE ? deletions : 1);
    }
    return shrinker.tree;
}
