namespace other {
extern "C" void by_c_linkage(int);
void any(int n) { by_c_linkage(n); }
}
void beside_an_overload(int);
void beside_an_overload(const char *) {}
void large() { beside_an_overload(2048); }
