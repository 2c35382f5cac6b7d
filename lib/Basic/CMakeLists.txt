add_cfgc_library(cfgcBasic)
