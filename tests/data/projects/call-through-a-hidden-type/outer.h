class Inner;
class Outer {
    Inner *inner;

public:
    void draw(int rows);
};
