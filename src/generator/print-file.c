#include "generator/print-file.h"

#include "generator/evaluate.h"
#include "generator/print-code.h"

static void print_sizes(GString *text, const ClaTree *tree, const char *key, const guint *sizes,
                        const guint *factors)
{
    g_string_append_printf(text, "%s:", key);
    for (guint i = 0; i < tree->dimensions; i++)
        g_string_append_printf(text, " %u", sizes[i] * (factors ? factors[i] : 1));
    g_string_append_c(text, '\n');
}

/* As @memory has it; or with NULL, as it is before the launch. */
static void print_argument(GString *text, const ClaTree *tree, guint index, const ClaMemory *memory)
{
    const ClaNode *parameter = cla_node_child(cla_node_child(cla_tree_kernel(tree), 0), index);
    const char *type = cla_base_name(parameter->type.base);
    guint length = cla_tree_length(tree, parameter->type);

    g_string_append_printf(text, "%s: %u ", memory ? "arg_out" : "arg_in", index);
    if (parameter->type.length > 0)
        g_string_append_printf(text, "buffer %s[%u]", type, length);
    else
        g_string_append(text, type);
    if (!memory && parameter->type.space == CLA_SPACE_GLOBAL) {
        g_string_append(text, " repeat 0\n");
        return;
    }
    for (guint i = 0; i < length; i++)
        g_string_append_printf(text, " %" G_GINT64_FORMAT,
                               memory ? cla_memory_peek(memory, parameter, i)
                                      : cla_tree_input(tree, parameter, i));
    g_string_append_c(text, '\n');
}

char *cla_print_file(const ClaTree *tree)
{
    g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);

    if (evaluation.fault)
        return NULL;

    const ClaNode *parameters = cla_node_child(cla_tree_kernel(tree), 0);
    g_autofree char *code = cla_print_code(tree);
    GString *text = g_string_new("/*!\n[test]\nkernel_name: " CLA_GENERATED_KERNEL_NAME "\n");

    if (tree->dimensions > 1)
        g_string_append_printf(text, "dimensions: %u\n", tree->dimensions);
    print_sizes(text, tree, "global_size", tree->local, tree->groups);
    print_sizes(text, tree, "local_size", tree->local, NULL);
    if (tree->offset[0] || tree->offset[1] || tree->offset[2])
        print_sizes(text, tree, "global_offset", tree->offset, NULL);
    for (guint i = 0; i < parameters->children->len; i++) {
        const ClaNode *parameter = cla_node_child(parameters, i);

        if (!cla_memory_is_overwritten(evaluation.memory, parameter))
            print_argument(text, tree, i, NULL);
        if (parameter->type.space == CLA_SPACE_GLOBAL)
            print_argument(text, tree, i, evaluation.memory);
    }
    g_string_append_printf(text, "!*/\n%s", code);
    return g_string_free(text, FALSE);
}
