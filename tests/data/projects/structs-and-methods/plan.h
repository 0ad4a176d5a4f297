namespace solver {
struct Plan {
    Plan(int side);
    int threads() const;
    void start() const;
    int side;
    static const int depth;
};
}
typedef struct { int x, y; } Tile;
extern const int lanes;
void start_tile(const Tile *tile);
