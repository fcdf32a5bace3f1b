#include "generator/writer.h"

guint cla_writer_draw(ClaWriter *writer, guint count)
{
    return g_rand_int_range(writer->random, 0, (gint32) count);
}

gboolean cla_writer_chance(ClaWriter *writer, guint percent)
{
    return cla_writer_draw(writer, 100) < percent;
}

gboolean cla_writer_uses(ClaWriter *writer, ClaFeature feature, guint percent)
{
    return (writer->features & feature) && cla_writer_chance(writer, percent);
}

ClaType cla_writer_draw_type(ClaWriter *writer)
{
    static const guint widths[] = {2, 3, 4, 4, CLA_MAX_WIDTH};
    guint width = cla_writer_uses(writer, CLA_FEATURE_VECTOR, 45)
                      ? widths[cla_writer_draw(writer, G_N_ELEMENTS(widths))]
                      : 1;
    guint bits = 32;

    if (cla_writer_uses(writer, CLA_FEATURE_REAL, 45))
        return CLA_TYPE(CLA_BASE_FLOAT, width);
    if (cla_writer_uses(writer, CLA_FEATURE_NARROW, 45))
        bits = 8 << cla_writer_draw(writer, 2);
    else if (cla_writer_uses(writer, CLA_FEATURE_LONG, 45))
        bits = 64;
    return CLA_TYPE(cla_base_integer(bits, cla_writer_chance(writer, 75)), width);
}

const ClaSymbol *cla_writer_draw_symbol(ClaWriter *writer,
                                        gboolean (*suits)(const ClaWriter *writer,
                                                          const ClaSymbol *symbol, ClaType wanted),
                                        ClaType wanted)
{
    g_autoptr(GPtrArray) suited = g_ptr_array_new();

    for (guint i = 0; i < writer->symbols->len; i++)
        if (suits(writer, &g_array_index(writer->symbols, ClaSymbol, i), wanted))
            g_ptr_array_add(suited, &g_array_index(writer->symbols, ClaSymbol, i));
    return suited->len > 0 ? suited->pdata[cla_writer_draw(writer, suited->len)] : NULL;
}

ClaNode *cla_writer_name(ClaWriter *writer, ClaNodeKind kind, ClaType type, const char *stem,
                         ClaNode *child)
{
    ClaNode *node = cla_node_new(kind, type, writer->tree->names++, child, NULL);

    node->stem = stem;
    return node;
}

gint64 cla_writer_declare(ClaWriter *writer, ClaNode *block, const char *stem, ClaSymbol symbol,
                          ClaNode *value)
{
    ClaNode *node = cla_writer_name(writer, CLA_NODE_DECLARE, symbol.type, stem, value);

    symbol.number = node->number;
    g_array_append_val(writer->symbols, symbol);
    cla_node_add(block, node);
    return symbol.number;
}
