int by_build() { return 1; }
