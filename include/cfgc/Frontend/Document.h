//===- Document.h - One input on its way through the phases ---------------===//
#pragma once

#include "cfgc/Basic/PhaseTimes.h"
#include "cfgc/Custom/Run.h"
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Frontend/Project.h"
#include "cfgc/Schema/TypeIndex.h"

#include <variant>

namespace cfgc::frontend {

class Workspace;

/// In the order in which they run.
enum class Phase : uint8_t {
  Read,     ///< Reads the input and its overlays, and fills their placeholders.
  Schema,   ///< Chooses the schema.
  Parse,    ///< Infers a schema if there is none, parses and binds.
  Merge,    ///< Applies overlays and edits, and finds missing fields.
  Lint,     ///< Runs the rules.
  Defaults, ///< Fills in defaults.
  Reshape   ///< Selects and flattens.
};

struct SchemaChoice {
  enum Source : uint8_t { None, Option, Header, Project, Name };

  const schema::MessageType *type = nullptr;
  bool isInferred = false;
  std::shared_ptr<const schema::LoadedSchema> loaded; ///< If from files.
  const dialect::BuiltinSchema *builtin = nullptr;    ///< If built in.
  Source chosenBy = None;
  /// Without a type, the message that was asked for; in full if that is known.
  std::string wanted;
};

/// The config itself, or one of its overlays.
struct Input {
  SourceBuffer *buffer; ///< With its placeholders filled.
  const dialect::Language *language;
  bool mayBeBinary = false; ///< Whether it is a `.pb` file that holds text.
  ir::Message message = ir::Message();
};

/// It owns its text, tree and diagnostics, and shares its schema. One thread at
/// a time may use it.
class Document {
public:
  Document(Workspace &workspace, StringRef given, Settings options);

  /// Runs the phases that remain up to \p last. Returns whether none has
  /// failed.
  bool advanceTo(Phase last);

  /// The tree so far. It is false after a phase has failed.
  ir::Message root() const { return hasFailed ? ir::Message() : tree; }
  /// What the last phase made of the tree.
  const ir::Datum &result() const { return reshaped; }

  /// Null if no dialect has the document's type.
  const dialect::Dialect *dialect() const {
    return schema.type ? dialect::dialectOf(*schema.type) : nullptr;
  }
  /// After an error it has no root, unless the rules could go on and have added
  /// no error.
  dialect::Unit unit() const {
    return {path, isDamaged ? tree : root(), context, schema.builtin != nullptr,
            isDamaged};
  }

  /// Whether it is a template that stopped at its placeholders, with no error.
  bool isUnfilled() const { return diags.suppressedCount() != 0; }

  /// Whether any overlay or edit applies to it, once it is read.
  bool hasChanges() const { return !changes.empty(); }
  /// Applies those to \p message. If unmatched edits are skipped, \p
  /// matchCounts gets the number of values that each edit of the settings has
  /// reached.
  ir::Message applyChanges(ir::Message message, const sema::Context &context,
                           std::vector<size_t> &matchCounts) const;

  /// What an expression sees of it.
  cel::Config asConfig() const;

  /// What checkAcrossFiles needs of it, after the phase Lint. Null if nothing.
  custom::Run *sharedKeys() const { return ruleRun.get(); }

  /// Those of the schema and the project too.
  std::vector<std::string> filesRead() const;

  /// The messages and extensions under its import directories, any of which it
  /// may name. There are none unless its schema comes from files.
  std::vector<schema::Definition> listDefinitions() const;

  Workspace &workspace;
  const bool isStandardInput;
  const std::string path; ///< For standard input, the name that it goes by.
  const ProjectPath place;
  const FileSettings fromProject;
  const Settings settings; ///< With those of the project.
  SourceManager sources;
  DiagnosticEngine diags;
  Arena arena;
  const sema::Context context;
  SmallVector<Input, 1> inputs;
  /// An overlay, by its index in `inputs`, or an edit.
  using Change = std::variant<size_t, passes::PathEdit>;
  /// Those of the environment, and then those of the settings.
  std::vector<Change> changes;
  passes::PlaceholderUse placeholders;
  /// A caller may replace it between the phases Schema and Parse.
  SchemaChoice schema;
  /// The extensions and types to load besides those that the input names. A
  /// caller may set them before the phase Parse.
  std::set<std::string> neededNames;
  PhaseTimes times;

private:
  // The phases. Each fails by reporting an error.
  void read();
  void chooseSchema();
  void parse();
  void merge();
  void lint();
  void fillDefaults();
  void reshape();

  void checkEnvironment();
  void readChanges();
  std::set<std::string> findNamesOfPaths();
  void bindInputs();
  const custom::Plan *planRules() const;
  void runRules(custom::Guard guard = nullptr);
  void lintAfterErrors();

  size_t nextPhase = 0;
  bool hasFailed = false;
  bool isDamaged = false;
  std::unique_ptr<schema::Pool> inferred;
  ir::Message tree;
  ir::Datum reshaped;
  std::unique_ptr<custom::Run> ruleRun;
};

} // namespace cfgc::frontend
