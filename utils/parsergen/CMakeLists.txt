add_executable(cfgc-parsergen
  ByteTests.cpp FastPathWriter.cpp Grammar.cpp LexerDfa.cpp LexerWriter.cpp
  ParserWriter.cpp main.cpp)
target_link_libraries(cfgc-parsergen PRIVATE cfgc::antlr)
# It runs for milliseconds, and everything else waits for it to compile.
target_compile_options(cfgc-parsergen PRIVATE -Wall -Wextra -O0)
