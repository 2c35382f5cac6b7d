//===- Publisher.cpp - Keeping the client's diagnostics up to date --------===//
#include "Publisher.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::lsp;

static int encodeSeverity(Severity severity) {
  using enum protocol::DiagnosticSeverity;
  return int(severity == Severity::Error     ? Error
             : severity == Severity::Warning ? Warning
                                             : Information);
}

static protocol::Range rangeIn(const Text &text, const PresumedLoc &location) {
  if (location.line == 0)
    return text.rangeOf({0, text.offsetOf({0, INT_MAX})});
  return text.rangeOf({location.offset, location.offset + location.size});
}

const DiagnosticEncoder::Source *
DiagnosticEncoder::sourceOf(const PresumedLoc &location) {
  if (location.line == 0 && location.file != file.path())
    return nullptr;
  auto [entry, isNew] = sources.try_emplace(location.file);
  Source &source = entry->second;
  if (isNew && (source.text = files.read(location.file)))
    source.uri = files.uriOf(location.file);
  return source.text ? &source : nullptr;
}

/// \p message, after the place that an editor cannot show.
static std::string withPlace(StringRef message, const PresumedLoc &location) {
  if (location.file.empty())
    return makePrintable(message);
  return makePrintable(formatText(
      "{}{}: {}", location.file,
      location.line ? formatText(":{}", location.line) : "", message));
}

json::Object DiagnosticEncoder::encode(const Diagnostic &diagnostic) {
  const Source *source = sourceOf(diagnostic.location);
  std::string message =
      source ? makePrintable(diagnostic.message)
             : withPlace(diagnostic.message, diagnostic.location);
  json::Array related;
  for (const Note &note : diagnostic.notes)
    if (const Source *other = sourceOf(note.location);
        other && files.client.hasRelatedInformation)
      related.push_back(json::Object{
          {"location",
           json::Object{{"uri", other->uri},
                        {"range", rangeIn(*other->text, note.location)}}},
          {"message", makePrintable(note.message)}});
    else
      message += "\nnote: " + withPlace(note.message, note.location);

  json::Object encoded{
      {"range", source ? rangeIn(*source->text, diagnostic.location)
                       : rangeIn(file.text, {})},
      {"severity", encodeSeverity(diagnostic.severity)},
      {"code", diagnostic.rule->name.str()},
      {"source", "cfgc"},
      {"message", std::move(message)}};
  if (!related.empty())
    encoded["relatedInformation"] = std::move(related);
  if (diagnostic.rule == &rule::DeprecatedField)
    encoded["tags"] = {protocol::DiagnosticTag::Deprecated};
  return encoded;
}

std::map<std::string, Findings> DiagnosticEncoder::encodeAll() {
  std::map<std::string, Findings> byUri;
  std::string ownUri = file.uri.uri().str();
  auto add = [&](const Diagnostic &diagnostic) {
    const Source *source = sourceOf(diagnostic.location);
    byUri[source ? source->uri : ownUri].try_emplace(
        {diagnostic.location.offset,
         withPlace(diagnostic.message,
                   source ? PresumedLoc() : diagnostic.location)},
        encode(diagnostic));
  };
  ArrayRef<Diagnostic> all = files.analyze(file).diagnostics;
  llvm::for_each(all.take_front(limits::editorDiagnostics), add);
  if (all.size() > limits::editorDiagnostics)
    add({&rule::Limit,
         Severity::Error,
         {},
         formatText("only the first {} of {} diagnostics are shown",
                    limits::editorDiagnostics, all.size())});

  // Without this, a config whose schema or project is broken would look right.
  const Diagnostic *cause = llvm::find_if(all, [&](const Diagnostic &other) {
    return other.isShared && other.severity == Severity::Error &&
           sourceOf(other.location);
  });
  ArrayRef<frontend::Input> inputs = file.analysis->document->inputs;
  if (cause != all.end() && (inputs.empty() || !inputs[0].message))
    add({.rule = cause->rule,
         .severity = Severity::Error,
         .message = "the file is not checked, since a file that it needs has "
                    "errors",
         .notes = {{cause->location, cause->message}}});
  return byUri;
}

void Publisher::check(OpenFile &file) {
  if (file.isConfig() && !file.findings)
    file.findings = DiagnosticEncoder(files, file).encodeAll();
}

std::map<std::string, Publisher::Shown> Publisher::collect() {
  std::map<std::string, Shown> now;
  for (const OpenFile &file : files.all()) {
    now[file.uri.uri().str()].version = file.version;
    if (file.findings)
      for (const auto &[uri, findings] : *file.findings)
        now[uri].findings.insert(findings.begin(), findings.end());
  }
  return now;
}

void Publisher::send(const std::string &uri, Shown now) {
  if (shown[uri] != now) {
    json::Object parameters{
        {"uri", uri},
        {"diagnostics", json::Array(llvm::make_second_range(now.findings))}};
    if (now.version)
      parameters["version"] = *now.version;
    transport.notify("textDocument/publishDiagnostics", std::move(parameters));
  }
  if (now == Shown())
    shown.erase(uri);
  else
    shown[uri] = std::move(now);
}

void Publisher::update() {
  // The file that is being typed in does not wait for the others.
  if (OpenFile *file = files.find(std::exchange(files.lastEdited, ""));
      file && file->isConfig()) {
    check(*file);
    std::string uri = file->uri.uri().str();
    send(uri, std::move(collect()[uri]));
  }
  for (OpenFile &file : files.all())
    check(file);
  std::map<std::string, Shown> now = collect();
  for (const std::string &uri : llvm::make_first_range(shown))
    now.try_emplace(uri);
  for (auto &[uri, content] : now)
    send(uri, std::move(content));
}
