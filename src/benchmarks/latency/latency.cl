/* Counts its own launches. SALT makes it a program that no cache has seen. */
KERNEL count_launch(OUTPUT(uint) counter, OUTPUT(uint) result, TALLY)
{
    COUNT_LAUNCH

    result[0] = ++counter[0] ^ SALT;
}
