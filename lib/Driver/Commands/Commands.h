//===- Commands.h - What each command does --------------------------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {

void runCompile(Session &session);
/// What runCompile does for `--emit=cpp` with a directory or several inputs.
void compileHeaderOfMany(Session &session);
void runCheck(Session &session);
void runEdit(Session &session);
void runRender(Session &session);
void runList(Session &session);
void runFormat(Session &session);
void runInit(Session &session);
void runLanguageServer(Session &session);
void runGet(Session &session);
void runEval(Session &session);
void runDiff(Session &session);
void runSummary(Session &session);
void runMatch(Session &session);

/// Reports what `check` finds in the files of \p walker.
void checkFiles(frontend::Walker &walker, Session &session);

} // namespace cfgc::driver
