//===- Workspace.cpp - The compiler as a library --------------------------===//
#include "cfgc/Frontend/Workspace.h"

using namespace cfgc;
using namespace cfgc::frontend;

std::unique_ptr<Document>
Workspace::compile(StringRef path, const Settings &settings, Phase last) {
  auto document = std::make_unique<Document>(*this, path, settings);
  document->advanceTo(last);
  return document;
}

std::shared_ptr<const schema::LoadedSchema>
Workspace::loadSchema(const schema::Sources &sources,
                      const Settings &settings) {
  std::lock_guard lock(mutex);
  std::shared_ptr<const schema::LoadedSchema> &loaded = schemas[sources];
  if (!loaded)
    loaded = std::make_shared<schema::LoadedSchema>(
        schema::load(sources, files, settings.diagnostics, settings.parser));
  return loaded;
}

void Workspace::forget() {
  std::lock_guard lock(mutex);
  schemas.clear();
}
