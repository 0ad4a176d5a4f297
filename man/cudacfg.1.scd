cudacfg(1)
