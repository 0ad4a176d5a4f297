template <class T> int threads() { return 256; }
template <> int threads<double>();
template <> int threads<char>();
