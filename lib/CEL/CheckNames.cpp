//===- CheckNames.cpp - Variables, fields, types and enum values ----------===//
// A name means the first of these that has it: a macro's variable, a field of
// `this` or a name of the scope, the enum beside it, a type, any other enum.
#include "Checker.h"
#include "Fields.h"
#include "cfgc/Schema/Loader.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::cel;
using schema::EnumType;
using schema::Field;
using schema::MessageType;

/// The names of the fields of \p type, as an expression writes them.
static auto fieldNamesOf(const MessageType &type) {
  return llvm::map_range(type.fields, [](const Field &field) {
    return field.isExtension() ? field.name.drop_front().drop_back()
                               : field.name;
  });
}

/// Every name of a type that needs no schema.
static auto builtinTypeNames() {
  return llvm::map_range(llvm::seq(size_t(Kind::Message)),
                         [](size_t kind) { return nameOf(Kind(kind)); });
}

/// Null if the name is not that of `this`, `root`, `file`, `it` or a `let`.
const Node *Checker::findVariable(const Expr &expr) {
  StringRef name = expr.name;
  for (auto [declared, value] : scope.lets)
    if (declared == name)
      return value;
  if (program.root && (name == "root" || (name == "this" && scope.isRoot)))
    return make(Op::Root, expr, typeOf(*program.root, arena));
  if (program.root && name == "file")
    return make(Op::File, expr, {Kind::String});

  Node *node = nullptr;
  if (self && name == "this") {
    node = make(Op::This, expr, typeOf(*self, arena));
    node->usesThis = true;
  } else if (scope.each && name == "it") {
    node = make(Op::Variable, expr, scope.each->type.iterated());
    node->slot = node->outermostVariable = elementSlot;
  }
  return node;
}

const Checker::Local *Checker::findLocal(const Expr &expr) const {
  for (const Local &local : llvm::reverse(locals))
    if (local.name == expr.name && !expr.isAbsolute)
      return &local;
  return nullptr;
}

/// Whether the name \p expr stands for a variable or a field.
bool Checker::namesValue(const Expr &expr) const {
  StringRef name = expr.name;
  return findLocal(expr) || (self && self->find(name)) ||
         llvm::is_contained(llvm::make_first_range(scope.lets), name) ||
         llvm::is_contained({"this", "root", "file", "it"}, name);
}

const Node *Checker::selectFromThis(const Expr &expr, Op op,
                                    const Field &field) {
  Node *node = op == Op::Has
                   ? make(op, expr, {Kind::Bool})
                   : make(Op::FieldOfThis, expr, typeOf(field, arena));
  node->field = &field;
  node->usesThis = !scope.isRoot;
  return node;
}

/// The value of \p type that has the name of \p expr.
const Node *Checker::makeEnumValue(const Expr &expr, const EnumType &type) {
  if (isInferred(type))
    return makeConstant(expr, Value::ofString(expr.name),
                        {.kind = Kind::String, .enumeration = &type});
  return makeConstant(expr, Value::ofInt(type.find(expr.name)->number, &type),
                      {.kind = Kind::Int, .enumeration = &type});
}

/// The type or enum value that the dotted \p name stands for, or null. As in a
/// `.proto` file, it is sought in the type of `this` and then further out.
const Node *Checker::findDeclaration(const Expr &expr, StringRef name,
                                     bool isAbsolute) {
  auto makeType = [&](StringRef fullName) {
    return makeConstant(expr, Value::ofText(Kind::Type, fullName),
                        {Kind::Type});
  };
  for (StringRef builtin : builtinTypeNames())
    if (builtin == name)
      return makeType(builtin);

  const MessageType *inner = self ? self : program.root;
  StringRef outer = inner && !isAbsolute ? inner->fullName : "";
  while (inner) {
    std::string fullName = (outer + (outer.empty() ? "" : ".") + name).str();
    const schema::Pool &pool = *program.root->pool;
    if (const MessageType *type = pool.findMessage(fullName))
      return makeType(type->fullName);
    if (name.contains('.'))
      for (const EnumType &type : pool.enums())
        if (type.fullName == StringRef(fullName).rsplit('.').first &&
            type.find(expr.name))
          return makeEnumValue(expr, type);
    if (outer.empty())
      break;
    outer = outer.contains('.') ? outer.rsplit('.').first : "";
  }
  const MessageType *wellKnown = name.starts_with("google.protobuf.")
                                     ? schema::findWellKnownMessage(name)
                                     : nullptr;
  return wellKnown ? makeType(wellKnown->fullName) : nullptr;
}

/// Looks a bare name up in all enums, unless \p hint says which it must be of.
const Node *Checker::findEnumValue(const Expr &expr, Hint hint) {
  if (hint) {
    report(expr.nameRange(), rule::UnknownEnumValue, "'{}' has no value '{}'",
           hint->name(), expr.name)
        .suggest(expr.name, hint->names());
    return makeInvalid(expr);
  }
  SmallVector<const EnumType *, 2> owners;
  if (program.root)
    for (const EnumType &type : program.root->pool->enums())
      if (type.find(expr.name))
        owners.push_back(&type);
  if (owners.empty())
    return reportUnknownName(expr);

  if (owners.size() > 1 && !isInferred(*owners[0])) {
    std::vector<std::string> fullNames;
    for (const EnumType *owner : ArrayRef(owners).take_front(10))
      fullNames.push_back((owner->fullName + "." + expr.name).str());
    report(expr.nameRange(), rule::UnknownName, "'{}' could be {}", expr.name,
           joinQuoted(fullNames));
  }
  return makeEnumValue(expr, *owners[0]);
}

/// Why a name that is known elsewhere cannot be used here, if that is the case.
static StringRef explainAbsence(StringRef name, const MessageType *root) {
  if (name == "it")
    return "it needs a rule with 'each', and is not known in 'when'";
  if (name == "optional")
    return "cfgc does not support optional types";
  if (!root)
    return "without an input there is no config";
  if (name == "this" || root->find(name))
    return "the whole config is 'root'";
  return "";
}

const Node *Checker::reportUnknownName(const Expr &expr) {
  NameMatcher matcher(expr.name);
  auto consider = [&](const auto &names) {
    for (StringRef name : names)
      if (name != expr.name)
        matcher.consider(name);
  };
  consider(llvm::map_range(locals, std::mem_fn(&Local::name)));
  consider(llvm::make_first_range(scope.lets));
  if (self)
    consider(fieldNamesOf(*self));
  consider(ArrayRef<StringRef>{"true", "false", "null"});
  if (program.root) {
    consider(ArrayRef<StringRef>{"root", "file", self ? "this" : "root"});
    for (const EnumType &type : program.root->pool->enums())
      consider(type.names());
  }

  DiagnosticBuilder error =
      self ? report(expr.nameRange(), rule::UnknownName,
                    "'{}' has no field '{}'", self->name(), expr.name)
           : report(expr.nameRange(), rule::UnknownName,
                    "there is nothing called '{}'", expr.name);
  StringRef cause = explainAbsence(expr.name, program.root);
  if (matcher.best().empty() || (program.root && !cause.empty()))
    error.advise(cause);
  else
    error.suggest(matcher.best());
  return makeInvalid(expr);
}

const Node *Checker::checkName(const Expr &expr, Hint hint) {
  if (const Local *local = findLocal(expr)) {
    Node *node = make(Op::Variable, expr, local->type);
    node->slot = node->outermostVariable = local->slot;
    return node;
  }

  const Field *field = self ? self->find(expr.name) : nullptr;
  const Node *variable = findVariable(expr);
  if (field && variable && expr.name != "this")
    report(expr.nameRange(), rule::UnknownName,
           "'{0}' is both a variable and a field of '{1}'; write 'this.{0}' "
           "for the field",
           expr.name, self->name());
  if (variable)
    return variable;
  if (field)
    return selectFromThis(expr, Op::Select, *field);

  if (hint && (isInferred(*hint) || hint->find(expr.name)))
    return makeEnumValue(expr, *hint);
  if (const Node *type = findDeclaration(expr, expr.name, expr.isAbsolute))
    return type;
  return findEnumValue(expr, hint);
}

/// Appends \p expr to \p name if it is a run of names with dots between them,
/// and returns the first of those. Otherwise the result is null.
static const Expr *joinNames(const Expr &expr, std::string &name) {
  const Expr *first = expr.form == Expr::Name ? &expr
                      : expr.form == Expr::Select
                          ? joinNames(*expr.operands[0], name)
                          : nullptr;
  if (first)
    name.append(first == &expr ? "" : ".").append(expr.name);
  return first;
}

void cel::addQualifiedNames(const Expr &expr, std::set<std::string> &names) {
  if (expr.form == Expr::Select && expr.name.contains('.'))
    names.insert(expr.name.str());
  else if (std::string name;
           expr.form == Expr::Select &&
           llvm::any_of(expr.name.take_front(), llvm::isUpper) &&
           joinNames(expr, name))
    names.insert(name);
  for (const Expr *operand : expr.operands)
    addQualifiedNames(*operand, names);
}

/// Checks `a.b.c` as the name of a type or an enum value. Returns null if it is
/// rather a path of fields.
const Node *Checker::checkQualifiedName(const Expr &expr) {
  std::string name;
  const Expr *first = joinNames(expr, name);
  if (!first || findLocal(*first))
    return nullptr;
  if (const Node *declared = findDeclaration(expr, name, first->isAbsolute))
    return declared;
  if (namesValue(*first) || !program.root)
    return nullptr;

  // It is a misspelt field, unless it starts with a part of some type's name.
  bool isMeant = false;
  NameMatcher matcher(expr.name);
  std::string nearest;
  auto consider = [&](const std::string &fullName, StringRef last) {
    if (!llvm::is_contained(llvm::split(fullName, '.'), first->name))
      return;
    isMeant = true;
    if (last == expr.name ||
        (matcher.consider(last) && !StringRef(nearest).ends_with(expr.name)))
      nearest = fullName;
  };
  for (const MessageType &type : program.root->pool->messages())
    consider(type.fullName.str(), type.name());
  for (const EnumType &type : program.root->pool->enums())
    for (StringRef value : type.names())
      consider((type.fullName + "." + value).str(), value);
  if (!isMeant)
    return nullptr;
  report(expr.range(), rule::UnknownName,
         "there is no message or enum value '{}'", name)
      .suggest(nearest);
  return makeInvalid(expr);
}

/// Checks `a.b`, by itself or as the argument of `has`.
const Node *Checker::checkSelect(const Expr &expr, Op op) {
  if (op == Op::Select && !hasFailed)
    if (const Node *declared = checkQualifiedName(expr))
      return declared;

  const Node *operand = check(*expr.operands[0]);
  const Type &type = operand->type;
  const Field *field =
      type.message ? findField(*type.message, expr.name) : nullptr;
  if (field && operand->op == Op::This)
    return selectFromThis(expr, op, *field);

  Type result;
  if (field) {
    result = typeOf(*field, arena);
  } else if (type.message) {
    DiagnosticBuilder error =
        report(expr.nameRange(), rule::UnknownName, "'{}' has no field '{}'",
               type.message->name(), expr.name);
    StringRef nearest = nearestName(expr.name, fieldNamesOf(*type.message));
    error.suggest(nearest.contains('.') ? "`" + nearest.str() + "`"
                                        : nearest.str());
  } else if (type.is(Kind::Map) && type.key->admits(Kind::String)) {
    result = *type.element;
  } else if (!type.is(Kind::Dyn)) {
    report(expr.nameRange(), rule::TypeMismatch,
           "'{}' has the type {}, so it has no field '{}'",
           expr.operands[0]->text, type.str(), expr.name)
        .advise(type.is(Kind::List)
                    ? "use an index, or a macro such as all() or map()"
                    : "");
  }
  Node *node =
      make(op, expr, op == Op::Has ? Type{Kind::Bool} : result, operand);
  node->field = field;
  return node;
}

const Node *Checker::checkHas(const Expr &expr) {
  const Expr *path = expr.operands.size() == 1 ? expr.operands[0] : nullptr;
  if (path && path->form == Expr::Select)
    return checkSelect(*path, Op::Has);
  if (path && path->form == Expr::Name)
    if (const Node *node = check(*path); node->op == Op::FieldOfThis)
      return selectFromThis(*path, Op::Has, *node->field);
  report(expr.range(), rule::TypeMismatch,
         "'has' takes a field, as in 'has(a.b)'; for a key of a map, write "
         "'key in map'");
  return makeInvalid(expr);
}
