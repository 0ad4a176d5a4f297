libcudacfg(3)
