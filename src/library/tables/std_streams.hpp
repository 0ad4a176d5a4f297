// The standard library's strings and streams.
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace std
{

struct __attribute__((opaque, reads_only)) string {
    string(...);
    size_t size() const;
    size_t length() const { return size(); }
    template <class T> string &operator+=(const T &more);
    string &append(...);
    string &assign(...);
    string &insert(...);
    string &erase(...);
    string &replace(...);
    void resize(...);
    void push_back(char letter);
    void pop_back();
    void clear();
    void swap(string &other);
    size_t copy(char *to, size_t count, size_t from = 0) const;
};
template <class T> string to_string(T number);
int stoi(const string &text, size_t *end = nullptr, int base = 10);
long stol(const string &text, size_t *end = nullptr, int base = 10);
long long stoll(const string &text, size_t *end = nullptr, int base = 10);
unsigned long stoul(const string &text, size_t *end = nullptr, int base = 10);
unsigned long long stoull(const string &text, size_t *end = nullptr, int base = 10);

// One class stands for all streams.
struct __attribute__((opaque)) iostream {
    iostream(...);
    template <class T> iostream &operator<<(const T &) { return *this; }
    template <class T> iostream &operator>>(T &value)
    {
        __fill(&value);
        return *this;
    }
    iostream &read(char *to, long size)
    {
        __fill(to);
        return *this;
    }
    iostream &write(const char *from, long size) { return *this; }
    explicit operator bool() const { return __input<bool>(); }
    void open(...);
    void close();
    void flush();
    bool good() const { return __input<bool>(); }
    bool fail() const { return __input<bool>(); }
    bool eof() const { return __input<bool>(); }
    bool is_open() const;
    string str() const { return __input<string>(); }
};
typedef iostream istream, ostream, fstream, ifstream, ofstream;
typedef iostream stringstream, istringstream, ostringstream;
extern iostream cin, cout, cerr, clog;
extern const int endl, fixed, scientific, hex, dec, left, right;
int setw(int width);
int setfill(char letter);
int setprecision(int digits);
istream &getline(istream &in, string &line, char end = 10);

namespace chrono
{
struct __attribute__((opaque, reads_only)) __time {
    static __time now();
};
typedef __time steady_clock, system_clock, high_resolution_clock;
} // namespace chrono

} // namespace std
