//===- Commands.h - What each command does --------------------------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {

void runCompile(Session &session);
void runCheck(Session &session);
void runList(Session &session);
void runInit(Session &session);
void runGet(Session &session);
void runDiff(Session &session);
void runSummary(Session &session);
void runMatch(Session &session);

} // namespace cfgc::driver
