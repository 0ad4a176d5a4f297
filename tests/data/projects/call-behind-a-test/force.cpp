void bin(int threads);
void step(bool is_large)
{
    if (is_large)
        bin(1331);
    else
        bin(512);
}
