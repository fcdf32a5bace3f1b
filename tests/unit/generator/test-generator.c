#include "formats/kernel/header.h"
#include "generator/evaluate.h"
#include "generator/expression-writer.h"
#include "generator/generate.h"
#include "generator/print-code.h"
#include "generator/print-file.h"
#include "generator/shrink.h"
#include "generator/statement-writer.h"

#include <string.h>

#define SEED 1
#define SAMPLE 300

enum {
    OUT,
    TILE,
    KERNEL,
    COUNTER,
    NAMES,
};

#define BLOCK(...) cla_node_new(CLA_NODE_BLOCK, CLA_TYPE_VOID, 0, __VA_ARGS__, NULL)

static const ClaSymbol out = {
    OUT, .type = {CLA_BASE_UINT, 1, CLA_LENGTH_ITEMS, FALSE, CLA_SPACE_GLOBAL}};
static const ClaSymbol tile = {
    TILE, .type = {CLA_BASE_UINT, 1, CLA_LENGTH_ITEMS, FALSE, CLA_SPACE_LOCAL}};

static ClaNode *named(ClaNode *node, const char *stem)
{
    node->stem = stem;
    return node;
}

static ClaNode *number(guint value)
{
    return cla_node_new_literal(CLA_TYPE_UINT, value);
}

static ClaNode *lid(void)
{
    return cla_write_query(CLA_QUERY_LOCAL_ID, 0);
}

static ClaNode *store(const ClaSymbol *array, ClaNode *index, ClaNode *value)
{
    return cla_write_assignment(CLA_OP_NONE, cla_write_element(array, index), value);
}

static ClaNode *barrier(ClaSpace space)
{
    return cla_node_new(CLA_NODE_BARRIER, CLA_TYPE_VOID, CLA_FENCE(space), NULL);
}

/* Groups of four work-items run the statements of @body, with `out` and `tile` in scope. */
static ClaTree *make_kernel(guint groups, ClaNode *body)
{
    ClaNode *parameter = named(cla_node_new(CLA_NODE_DECLARE, out.type, OUT, NULL), "out");
    ClaNode *kernel =
        cla_node_new(CLA_NODE_FUNCTION, CLA_TYPE_VOID, KERNEL, BLOCK(parameter), body, NULL);
    ClaTree tree = {
        1, {4, 1, 1}, {groups, 1, 1}, .names = NAMES, .root = BLOCK(named(kernel, "test"))};

    g_ptr_array_insert(body->children, 0,
                       named(cla_node_new(CLA_NODE_DECLARE, tile.type, TILE, NULL), "tile"));
    return g_memdup2(&tree, sizeof tree);
}

static void assert_fault(guint groups, ClaNode *body, const char *fault)
{
    g_autoptr(ClaTree) tree = make_kernel(groups, body);
    g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);

    g_assert_cmpstr(evaluation.fault, ==, fault);
}

/* Each work-item takes its neighbour's number, after @between. */
static ClaNode *pass_round(ClaNode *between)
{
    ClaNode *next =
        cla_write_with_literal(CLA_OP_REMAINDER, cla_write_with_literal(CLA_OP_ADD, lid(), 1), 4);

    return BLOCK(store(&tile, lid(), lid()), between,
                 store(&out, lid(), cla_write_element(&tile, next)));
}

static void test_file(void)
{
    g_autoptr(ClaTree) tree = make_kernel(1, pass_round(barrier(CLA_SPACE_LOCAL)));
    g_autofree char *file = cla_print_file(tree);

    g_assert_cmpstr(file, ==,
                    "/*!\n[test]\nkernel_name: test\nglobal_size: 4\nlocal_size: 4\n"
                    "arg_out: 0 buffer uint[4] 1 2 3 0\n!*/\n"
                    "kernel void test(global uint *out) {\n"
                    "    local uint tile[4];\n"
                    "    tile[get_local_id(0)] = get_local_id(0);\n"
                    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                    "    out[get_local_id(0)] = tile[((uint)get_local_id(0) + 1u) % 4u];\n"
                    "}\n");
}

static void test_races(void)
{
    assert_fault(1, pass_round(barrier(CLA_SPACE_GLOBAL)), "a data race");
    assert_fault(2, pass_round(barrier(CLA_SPACE_LOCAL)), "a data race");
    assert_fault(1, BLOCK(store(&out, number(0), number(1))), "a data race");
    assert_fault(
        1,
        BLOCK(store(&tile, lid(), cla_write_element(&out, number(3))), store(&out, lid(), lid())),
        "a data race");
}

static ClaNode *count_to(guint limit, guint stride)
{
    ClaNode *start =
        named(cla_node_new(CLA_NODE_DECLARE, CLA_TYPE_UINT, COUNTER, number(0), NULL), "i");
    ClaNode *step = cla_write_assignment(CLA_OP_ADD, cla_write_variable(COUNTER), number(stride));

    return cla_node_new(CLA_NODE_LOOP, CLA_TYPE_VOID, 0, BLOCK(start),
                        cla_node_new_operation(CLA_OP_LESS, CLA_TYPE_INT,
                                               cla_write_variable(COUNTER), number(limit)),
                        BLOCK(step), cla_node_new_block(), NULL);
}

static void test_invalid_kernels(void)
{
    ClaNode *for_some = cla_node_new(CLA_NODE_IF, CLA_TYPE_VOID, 0, lid(),
                                     BLOCK(barrier(CLA_SPACE_LOCAL)), cla_node_new_block(), NULL);

    assert_fault(1, BLOCK(for_some), "a barrier that only some work-items reach");
    assert_fault(1, BLOCK(count_to(CLA_MAX_TURNS, 1)), NULL);
    assert_fault(1, BLOCK(count_to(CLA_MAX_TURNS + 1, 1)), "too many turns");
    assert_fault(1, BLOCK(count_to(0, 0)), "a loop that does not count");
    assert_fault(1, BLOCK(count_to(G_MAXUINT32, 1)), "a loop that does not count");
    assert_fault(1, BLOCK(store(&out, number(4), lid())), "an index out of bounds");
    assert_fault(1, BLOCK(store(&out, lid(), cla_write_element(&tile, lid()))),
                 "a read of what was never written");
    assert_fault(1, BLOCK(store(&out, lid(), cla_write_binary(CLA_OP_DIVIDE, number(1), lid()))),
                 "an operation with no exact result");
    assert_fault(1, BLOCK(cla_node_new(CLA_NODE_BREAK, CLA_TYPE_VOID, 0, NULL)), "a stray jump");
}

static void test_operations(void)
{
    static const struct {
        ClaOperation operation;
        ClaBase from;
        ClaBase to;
        gboolean exact;
        gint64 operands[3];
        gint64 result;
    } cases[] = {
        {CLA_OP_ADD, CLA_BASE_UINT, CLA_BASE_UINT, TRUE, {G_MAXUINT32, 2}, 1},
        {CLA_OP_ADD, CLA_BASE_INT, CLA_BASE_INT, FALSE, {G_MAXINT32, 1}, 0},
        {CLA_OP_NEGATE, CLA_BASE_LONG, CLA_BASE_LONG, FALSE, {G_MININT64}, 0},
        {CLA_OP_REMAINDER, CLA_BASE_INT, CLA_BASE_INT, FALSE, {G_MININT32, -1}, 0},
        {CLA_OP_REMAINDER, CLA_BASE_INT, CLA_BASE_INT, TRUE, {-7, 3}, -1},
        {CLA_OP_DIVIDE, CLA_BASE_ULONG, CLA_BASE_ULONG, TRUE, {-1, 2}, G_MAXINT64},
        {CLA_OP_SHIFT_LEFT, CLA_BASE_UINT, CLA_BASE_UINT, TRUE, {3, 33}, 6},
        {CLA_OP_SHIFT_RIGHT, CLA_BASE_INT, CLA_BASE_INT, TRUE, {-8, 1}, -4},
        {CLA_OP_MUL_HI, CLA_BASE_INT, CLA_BASE_INT, TRUE, {-1, 1}, -1},
        {CLA_OP_ROTATE, CLA_BASE_UCHAR, CLA_BASE_UCHAR, TRUE, {0x81, 1}, 3},
        {CLA_OP_CLZ, CLA_BASE_USHORT, CLA_BASE_USHORT, TRUE, {1}, 15},
        {CLA_OP_MULTIPLY, CLA_BASE_FLOAT, CLA_BASE_FLOAT, FALSE, {4097, 4097}, 0},
        {CLA_OP_CONVERT, CLA_BASE_UINT, CLA_BASE_INT, FALSE, {G_MAXUINT32}, 0},
        {CLA_OP_CONVERT, CLA_BASE_FLOAT, CLA_BASE_UINT, FALSE, {-1}, 0},
        {CLA_OP_REINTERPRET, CLA_BASE_UINT, CLA_BASE_INT, TRUE, {G_MAXUINT32}, -1},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        gint64 result = 0;
        gboolean exact =
            cla_operation_compute(cases[i].operation, cases[i].from, CLA_TYPE(cases[i].to, 1),
                                  cases[i].operands, &result);

        g_assert_cmpint(exact, ==, cases[i].exact);
        g_assert_cmpint(exact ? result : 0, ==, cases[i].result);
    }
}

static void test_generated_kernels(void)
{
    guint seen = 0;

    for (guint i = 0; i < SAMPLE; i++) {
        g_autoptr(ClaTree) tree = cla_generate_kernel(SEED, i);
        g_autoptr(ClaTree) again = cla_generate_kernel(SEED, i);
        g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);
        g_autofree char *file = cla_print_file(tree);
        g_autofree char *code = cla_print_code(again);

        g_assert_cmpstr(evaluation.fault, ==, NULL);
        g_assert_true(g_str_has_suffix(file, code));
        g_assert_cmpint(__builtin_popcount(evaluation.features), <, 3 * CLA_FEATURES / 4);

        g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(file, NULL);
        g_assert_cmpuint(header->tests->len, ==, 1);
        seen |= evaluation.features;
    }
    g_assert_cmphex(seen, ==, G_MAXUINT);
}

/* Plays a compiler that gets a barrier after the head of a `for` wrong. */
static int judge(char *const *files, gpointer experiments_left)
{
    for (int i = 0; files[i]; i++) {
        const char *loop = strstr(files[i], "for (");

        if ((*(int *) experiments_left)-- <= 0)
            return CLA_SHRINK_STOP;
        if (loop && strstr(loop, "barrier"))
            return i;
    }
    return CLA_SHRINK_NONE_FAILS;
}

static char *shrink(const ClaTree *tree, guint width, int experiments)
{
    g_autoptr(ClaTree) shrunk = cla_shrink(tree, width, judge, &experiments);

    return cla_print_file(shrunk);
}

static void test_shrinking(void)
{
    guint tried = 0;

    for (guint i = 0; tried < 6; i++) {
        g_autoptr(ClaTree) tree = cla_generate_kernel(SEED, i);
        g_autofree char *file = cla_print_file(tree);

        if (judge((char *[]){file, NULL}, &(int){1}) < 0)
            continue;

        g_autofree char *stopped = shrink(tree, 1, 0);
        g_autofree char *alone = shrink(tree, 1, 150);
        g_autofree char *wide = shrink(tree, 3, G_MAXINT);
        g_auto(GStrv) lines = g_strsplit(alone, "\n", -1);

        g_assert_cmpstr(stopped, ==, file);
        g_assert_cmpstr(alone, ==, wide);
        g_assert_cmpint(judge((char *[]){alone, NULL}, &(int){1}), ==, 0);
        g_assert_cmpuint(g_strv_length(lines), <=, 18);
        tried++;
    }
}

static void test_naming(void)
{
    guint features = CLA_FEATURE_BARRIER | CLA_FEATURE_LOOP | CLA_FEATURE_BARRIER_IN_LOOP |
                     CLA_FEATURE_GOTO | CLA_FEATURE_LARGE_GROUP;
    g_autofree char *phrase = cla_features_describe(features);
    g_autofree char *name = cla_features_name(features);

    g_assert_cmpstr(phrase, ==,
                    "a barrier in a loop, a goto and a group of more than 32 work-items");
    g_assert_cmpstr(name, ==, "barrier-in-loop+goto+large-group");
    g_assert_cmphex(cla_features_narrow(features), ==, features);
    g_assert_cmphex(cla_features_narrow(features | CLA_FEATURE_STALE_LOAD), ==,
                    CLA_FEATURE_STALE_LOAD);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generator/file", test_file);
    g_test_add_func("/generator/races", test_races);
    g_test_add_func("/generator/invalid-kernels", test_invalid_kernels);
    g_test_add_func("/generator/operations", test_operations);
    g_test_add_func("/generator/generated-kernels", test_generated_kernels);
    g_test_add_func("/generator/shrinking", test_shrinking);
    g_test_add_func("/generator/naming", test_naming);
    return g_test_run();
}
