#include "generator/print-code.h"

/* Where an expression stands. */
typedef enum {
    CONVERTED, /* where any integer is converted to the type that it has */
    ALONE,
    OPERAND,
    PREFIXED,
    SUFFIXED,
} Position;

typedef struct {
    const ClaTree *tree;
    GString *text;
    GPtrArray *names;
} Printer;

static const char *const queries[CLA_QUERIES] = {
    "get_local_id",    "get_global_id",  "get_group_id",      "get_local_size",
    "get_global_size", "get_num_groups", "get_global_offset",
};

static const char *const spaces[] = {"", "local ", "global ", "global const ", "constant "};

static const char *const suffixes[CLA_BASES] = {[CLA_BASE_UINT] = "u",
                                                [CLA_BASE_LONG] = "L",
                                                [CLA_BASE_ULONG] = "UL",
                                                [CLA_BASE_FLOAT] = ".0f"};

static void print_expression(const Printer *printer, const ClaNode *node, Position position);
static void print_statement(const Printer *printer, const ClaNode *node, guint depth);

static void put(const Printer *printer, const char *text)
{
    g_string_append(printer->text, text);
}

static void print_name(const Printer *printer, const ClaNode *node)
{
    put(printer, printer->names->pdata[node->number]);
}

static void print_type(const Printer *printer, ClaType type)
{
    put(printer, cla_base_name(type.base));
    if (type.width > 1)
        g_string_append_printf(printer->text, "%u", type.width);
}

static void print_cast(const Printer *printer, ClaType type)
{
    put(printer, "(");
    print_type(printer, type);
    put(printer, ")");
}

static void print_literal(const Printer *printer, ClaType type, gint64 value, Position position)
{
    gboolean bare =
        position == CONVERTED && type.base != CLA_BASE_FLOAT && value >= 0 && value <= G_MAXINT32;

    if (type.width > 1 || (cla_type_is_promoted(type) && !bare))
        print_cast(printer, type);
    put(printer, type.width > 1 ? "(" : "");
    if (value == G_MININT64 || (value == G_MININT32 && type.base == CLA_BASE_INT))
        g_string_append_printf(printer->text, "(%" G_GINT64_FORMAT "%s - 1)", value + 1,
                               value == G_MININT64 ? "L" : "");
    else
        g_string_append_printf(printer->text,
                               cla_base_is_unsigned(type.base) ? "%" G_GINT64_MODIFIER "u%s"
                                                               : "%" G_GINT64_FORMAT "%s",
                               value, bare || !suffixes[type.base] ? "" : suffixes[type.base]);
    put(printer, type.width > 1 ? ")" : "");
}

static void print_list(const Printer *printer, const ClaNode *node, const char *brackets,
                       Position position)
{
    g_string_append_c(printer->text, brackets[0]);
    for (guint i = 0; i < node->children->len; i++) {
        put(printer, i > 0 ? ", " : "");
        print_expression(printer, cla_node_child(node, i), position);
    }
    g_string_append_c(printer->text, brackets[1]);
}

static void print_swizzle(const Printer *printer, const ClaNode *node)
{
    gboolean lettered = cla_node_child(node, 0)->type.width <= 4 && node->type.width <= 4;

    print_expression(printer, cla_node_child(node, 0), SUFFIXED);
    put(printer, lettered ? "." : ".s");
    for (guint i = 0; i < node->type.width; i++)
        g_string_append_c(printer->text,
                          (lettered ? "xyzw" : "01234567")[node->number >> 4 * i & 15]);
}

static gboolean is_cast(const ClaNode *node)
{
    return node->operation == CLA_OP_CONVERT && node->type.width == 1;
}

/* a + b + c needs no brackets round its start, nor a + b * c round its product. */
static Position place_operand(const ClaNode *node, guint index)
{
    const ClaNode *operand = cla_node_child(node, index);

    if (index == 0 && operand->operation == node->operation && node->operation < CLA_OP_SHIFT_LEFT)
        return ALONE;
    return node->operation == CLA_OP_ADD && operand->operation == CLA_OP_MULTIPLY ? ALONE : OPERAND;
}

static void print_operation(const Printer *printer, const ClaNode *node)
{
    const ClaOperationInfo *info = &cla_operations[node->operation];

    if (info->form == CLA_FORM_INFIX || node->operation == CLA_OP_CHOOSE) {
        for (guint i = 0; i < info->operands; i++) {
            if (i > 0)
                g_string_append_printf(printer->text, " %s ", i == 1 ? info->text : ":");
            print_expression(printer, cla_node_child(node, i), place_operand(node, i));
        }
    } else if (is_cast(node)) {
        print_cast(printer, node->type);
        print_expression(printer, cla_node_child(node, 0), OPERAND);
    } else if (info->form == CLA_FORM_PREFIX) {
        put(printer, info->text);
        print_expression(printer, cla_node_child(node, 0), PREFIXED);
    } else {
        put(printer, info->text);
        if (info->form == CLA_FORM_OTHER)
            print_type(printer, node->type);
        print_list(printer, node, "()", ALONE);
    }
}

/* The last position in which @node needs no brackets. */
static Position find_reach(const ClaNode *node)
{
    ClaOperationForm form = cla_operations[node->operation].form;

    if (form == CLA_FORM_INFIX || node->operation == CLA_OP_CHOOSE)
        return ALONE;
    if (form == CLA_FORM_PREFIX || (node->kind == CLA_NODE_LITERAL && node->number < 0))
        return OPERAND;
    return is_cast(node) || node->kind == CLA_NODE_LITERAL || node->kind == CLA_NODE_LIST ||
                   node->kind == CLA_NODE_DEREFERENCE || node->kind == CLA_NODE_ADDRESS
               ? PREFIXED
               : SUFFIXED;
}

static void print_bare(const Printer *printer, const ClaNode *node, Position position)
{
    switch (node->kind) {
    case CLA_NODE_LITERAL:
        print_literal(printer, node->type, node->number, position);
        break;
    case CLA_NODE_GROUP_ITEMS:
        print_literal(printer, node->type, cla_tree_group_items(printer->tree), position);
        break;
    case CLA_NODE_RANGE_ITEMS:
        print_literal(printer, node->type, cla_tree_range_items(printer->tree), position);
        break;
    case CLA_NODE_QUERY:
        put(printer, position == CONVERTED ? "" : "(uint)");
        put(printer, queries[node->number]);
        print_list(printer, node, "()", CONVERTED);
        break;
    case CLA_NODE_INDEX:
        print_expression(printer, cla_node_child(node, 0), SUFFIXED);
        put(printer, "[");
        print_expression(printer, cla_node_child(node, 1), CONVERTED);
        put(printer, "]");
        break;
    case CLA_NODE_MEMBER:
        print_expression(printer, cla_node_child(node, 0), SUFFIXED);
        put(printer, ".");
        print_name(printer, node);
        break;
    case CLA_NODE_SWIZZLE:
        print_swizzle(printer, node);
        break;
    case CLA_NODE_DEREFERENCE:
    case CLA_NODE_ADDRESS:
        put(printer, node->kind == CLA_NODE_ADDRESS ? "&" : "*");
        print_expression(printer, cla_node_child(node, 0), PREFIXED);
        break;
    case CLA_NODE_OPERATION:
        print_operation(printer, node);
        break;
    case CLA_NODE_LIST:
        if (cla_type_is_number(node->type))
            print_cast(printer, node->type);
        print_list(printer, node, cla_type_is_number(node->type) ? "()" : "{}", ALONE);
        break;
    case CLA_NODE_CALL:
        print_name(printer, node);
        print_list(printer, node, "()", CONVERTED);
        break;
    default:
        print_name(printer, node);
    }
}

static void print_expression(const Printer *printer, const ClaNode *node, Position position)
{
    gboolean bracketed = position > find_reach(node);

    put(printer, bracketed ? "(" : "");
    print_bare(printer, node, position);
    put(printer, bracketed ? ")" : "");
}

static void print_declaration(const Printer *printer, const ClaNode *node)
{
    gboolean is_buffer = node->type.length > 0 && node->type.space > CLA_SPACE_LOCAL;

    put(printer, spaces[node->type.space]);
    print_type(printer, node->type);
    put(printer, node->type.pointer || is_buffer ? " *" : " ");
    print_name(printer, node);
    if (node->type.length > 0 && !is_buffer)
        g_string_append_printf(printer->text, "[%u]", cla_tree_length(printer->tree, node->type));
    if (node->children->len > 0) {
        put(printer, " = ");
        print_expression(printer, cla_node_child(node, 0), CONVERTED);
    }
}

static void print_assignment(const Printer *printer, const ClaNode *node)
{
    const ClaNode *value = cla_node_child(node, 1);

    if (node->operation == CLA_OP_ADD && value->kind == CLA_NODE_LITERAL && value->number == 1 &&
        cla_type_equal(value->type, CLA_TYPE_UINT)) {
        print_expression(printer, cla_node_child(node, 0), SUFFIXED);
        put(printer, "++");
        return;
    }
    print_expression(printer, cla_node_child(node, 0), ALONE);
    g_string_append_printf(printer->text, " %s= ", cla_operations[node->operation].text);
    print_expression(printer, value, node->operation == CLA_OP_NONE ? CONVERTED : ALONE);
}

/* Each of @block's declarations and assignments, with @between. */
static void print_clauses(const Printer *printer, const ClaNode *block, const char *between)
{
    for (guint i = 0; i < block->children->len; i++) {
        const ClaNode *node = cla_node_child(block, i);

        put(printer, i > 0 ? between : "");
        (node->kind == CLA_NODE_DECLARE ? print_declaration : print_assignment)(printer, node);
    }
}

static void start_line(const Printer *printer, guint depth)
{
    g_string_append_printf(printer->text, "\n%*s", 4 * (int) depth, "");
}

static void print_statements(const Printer *printer, const ClaNode *block, guint depth)
{
    for (guint i = 0; i < block->children->len; i++)
        print_statement(printer, cla_node_child(block, i), depth);
}

static void print_braced(const Printer *printer, const ClaNode *block, guint depth)
{
    put(printer, " {");
    print_statements(printer, block, depth + 1);
    if (block->children->len > 0)
        start_line(printer, depth);
    put(printer, "}");
}

/* Without braces, if it is one simple statement. */
static void print_body(const Printer *printer, const ClaNode *block, guint depth)
{
    ClaNodeKind kind = block->children->len == 1 ? cla_node_child(block, 0)->kind : CLA_NODE_BLOCK;

    if (kind == CLA_NODE_ASSIGN || kind >= CLA_NODE_BREAK)
        print_statements(printer, block, depth + 1);
    else
        print_braced(printer, block, depth);
}

static void print_head(const Printer *printer, const char *keyword, const ClaNode *value)
{
    g_string_append_printf(printer->text, "%s (", keyword);
    print_expression(printer, value, ALONE);
    put(printer, ")");
}

static void print_if(const Printer *printer, const ClaNode *node, guint depth)
{
    print_head(printer, "if", cla_node_child(node, 0));
    if (cla_node_child(node, 2)->children->len == 0) {
        print_body(printer, cla_node_child(node, 1), depth);
        return;
    }
    print_braced(printer, cla_node_child(node, 1), depth);
    put(printer, " else");
    print_braced(printer, cla_node_child(node, 2), depth);
}

static void print_loop(const Printer *printer, const ClaNode *node, guint depth)
{
    const ClaNode *start = cla_node_child(node, CLA_LOOP_START);
    const ClaNode *condition = cla_node_child(node, CLA_LOOP_CONDITION);
    const ClaNode *step = cla_node_child(node, CLA_LOOP_STEP);

    if (node->number) {
        put(printer, "do");
        print_braced(printer, cla_node_child(node, CLA_LOOP_BODY), depth);
        print_head(printer, " while", condition);
        put(printer, ";");
        return;
    }
    if (start->children->len + step->children->len == 0) {
        print_head(printer, "while", condition);
    } else {
        put(printer, "for (");
        print_clauses(printer, start, ", ");
        put(printer, "; ");
        print_expression(printer, condition, ALONE);
        put(printer, "; ");
        print_clauses(printer, step, ", ");
        put(printer, ")");
    }
    print_body(printer, cla_node_child(node, CLA_LOOP_BODY), depth);
}

static void print_case(const Printer *printer, const ClaNode *node, guint depth)
{
    if (node->number == CLA_DEFAULT_CASE)
        put(printer, "default:");
    else
        g_string_append_printf(printer->text, "case %" G_GINT64_FORMAT ":", node->number);
    print_body(printer, cla_node_child(node, 0), depth);
}

static void print_barrier(const Printer *printer, const ClaNode *node)
{
    gboolean local = (node->number & CLA_FENCE(CLA_SPACE_LOCAL)) != 0;
    gboolean global = (node->number & CLA_FENCE(CLA_SPACE_GLOBAL)) != 0;

    g_string_append_printf(printer->text, "barrier(%s%s%s);", local ? "CLK_LOCAL_MEM_FENCE" : "",
                           local && global ? " | " : "", global ? "CLK_GLOBAL_MEM_FENCE" : "");
}

static void print_function(const Printer *printer, const ClaNode *node)
{
    put(printer, node == cla_tree_kernel(printer->tree) ? "kernel " : "");
    print_type(printer, node->type);
    put(printer, " ");
    print_name(printer, node);
    put(printer, cla_node_child(node, 0)->children->len > 0 ? "(" : "(void");
    print_clauses(printer, cla_node_child(node, 0), ", ");
    put(printer, ")");
    print_braced(printer, cla_node_child(node, 1), 0);
}

static void print_simple(const Printer *printer, const ClaNode *node)
{
    switch (node->kind) {
    case CLA_NODE_DECLARE:
        print_declaration(printer, node);
        break;
    case CLA_NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case CLA_NODE_LABELLED:
        print_name(printer, node);
        put(printer, ":");
        break;
    case CLA_NODE_GOTO:
        put(printer, "goto ");
        print_name(printer, node);
        break;
    case CLA_NODE_RETURN:
        put(printer, node->children->len > 0 ? "return " : "return");
        if (node->children->len > 0)
            print_expression(printer, cla_node_child(node, 0), CONVERTED);
        break;
    case CLA_NODE_RECORD:
        print_type(printer, node->type);
        put(printer, " { ");
        print_clauses(printer, cla_node_child(node, 0), "; ");
        put(printer, "; }");
        break;
    default:
        put(printer, node->kind == CLA_NODE_BREAK ? "break" : "continue");
    }
    put(printer, ";");
}

static void print_statement(const Printer *printer, const ClaNode *node, guint depth)
{
    if (node->kind == CLA_NODE_LABELLED)
        print_statements(printer, cla_node_child(node, 0), depth);
    start_line(printer, depth);
    switch (node->kind) {
    case CLA_NODE_IF:
        print_if(printer, node, depth);
        break;
    case CLA_NODE_LOOP:
        print_loop(printer, node, depth);
        break;
    case CLA_NODE_SWITCH:
        print_head(printer, "switch", cla_node_child(node, 0));
        print_braced(printer, cla_node_child(node, 1), depth);
        break;
    case CLA_NODE_CASE:
        print_case(printer, node, depth);
        break;
    case CLA_NODE_BARRIER:
        print_barrier(printer, node);
        break;
    case CLA_NODE_FUNCTION:
        print_function(printer, node);
        break;
    default:
        print_simple(printer, node);
    }
}

/* Those with one stem are x, x2, x3 and so on, whatever has been taken out between them. */
static GPtrArray *choose_names(const ClaTree *tree)
{
    g_autoptr(GPtrArray) nodes = cla_node_list(tree->root);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_set_size(names, (int) tree->names);
    for (guint i = 0; i < nodes->len; i++) {
        const ClaNode *node = nodes->pdata[i];

        if (!node->stem)
            continue;

        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, node->stem)) + 1;
        g_hash_table_insert(counts, (gpointer) node->stem, GUINT_TO_POINTER(count));
        names->pdata[node->number] =
            count > 1 ? g_strdup_printf("%s%u", node->stem, count) : g_strdup(node->stem);
    }
    return names;
}

char *cla_print_code(const ClaTree *tree)
{
    g_return_val_if_fail(tree != NULL, NULL);

    g_autoptr(GPtrArray) names = choose_names(tree);
    Printer printer = {tree, g_string_new(NULL), names};

    print_statements(&printer, tree->root, 0);
    put(&printer, "\n");
    return g_string_free(g_string_erase(printer.text, 0, 1), FALSE);
}
