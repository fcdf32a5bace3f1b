uint scale(uint value, uint by)
{
    return value * by;
}
