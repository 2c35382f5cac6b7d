//===- Analysis.cpp - What an editor needs to know of one file ------------===//
#include "cfgc/Editor/Analysis.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Emit/Json.h"
#include "cfgc/Frontend/Checker.h"

using namespace cfgc;
using namespace cfgc::editor;

static frontend::Settings adaptToEditor(frontend::Settings settings) {
  settings.templates = frontend::Templates::OfProject;
  settings.keepsText = true;
  // Every occurrence of a mistake needs its own mark.
  settings.diagnostics.errorLimit = 0;
  return settings;
}

Analysis::Analysis(frontend::Workspace &workspace, StringRef path,
                   const frontend::Settings &given)
    : settings(adaptToEditor(given)) {
  // Not every editor reports a new model file.
  workspace.directories.clear();
  // What a walk reports of one file's project, the document reports too.
  SourceManager sources(&workspace.files);
  DiagnosticEngine unread(sources);
  frontend::Walker walker(workspace, settings, /*findsRepositories=*/true,
                          unread);
  walker.addFile(path);
  frontend::CheckGroup group = frontend::groupFiles(walker).front();
  frontend::CheckResult result =
      frontend::check(workspace, group, settings, /*jobs=*/1);

  document = std::move(result.documents.front());
  if (document->root())
    emit::checkJsonForm(document->result(), document->diags);
  buffer = document->inputs.empty()
               ? &document->sources.addText(document->path, "")
               : &document->inputs[0].buffer->original();
  diagnostics = document->diags.take();
  llvm::append_range(diagnostics, result.others);

  for (const dialect::triton::Repository *repository : group.repositories) {
    repositories.push_back(repository->path);
    for (const dialect::triton::ModelDirectory &model : repository->models)
      if (!model.isStray())
        models.push_back(
            {model.name, model.hasConfigFile ? model.configs.front() : ""});
  }
}

const dialect::Language *Analysis::language() const {
  return document->inputs.empty() ? nullptr : document->inputs[0].language;
}

std::unique_ptr<sema::Scanner> Analysis::scan() const {
  if (!language() || !language()->scan)
    return nullptr;
  return language()->scan({*buffer, document->schema.type, diagnostics});
}

static bool isWithin(StringRef path, StringRef directory) {
  return path.consume_front(directory) &&
         (path.empty() || path.starts_with("/"));
}

bool Analysis::dependsOn(StringRef path) const {
  if (!dependencies) {
    dependencies = document->filesRead();
    llvm::append_range(*dependencies, repositories);
    for (std::string &dependency : *dependencies)
      dependency = absolutePath(document->workspace.files, dependency);
  }
  return llvm::any_of(*dependencies, [&](StringRef dependency) {
    return isWithin(dependency, path) || isWithin(path, dependency);
  });
}
