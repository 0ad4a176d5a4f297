class Inner {
public:
    void draw(int rows);
};
