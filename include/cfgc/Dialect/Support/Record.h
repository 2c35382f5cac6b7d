//===- Record.h - Reading a message into a struct -------------------------===//
#pragma once

#include "cfgc/IR/Message.h"

#include <variant>

namespace cfgc::dialect {
/// Pairs a field's name with a member of a struct: a Value for a single value,
/// or Values for a list.
template <typename Record> struct RecordField {
  void set(Record &record, ir::Values values) const {
    if (auto *list = std::get_if<ir::Values Record::*>(&member))
      record.**list = values;
    else
      record.*std::get<ir::Value Record::*>(member) = values.front();
  }

  StringRef name;
  std::variant<ir::Value Record::*, ir::Values Record::*> member;
};

/// Reads messages of one type into a struct that has a member `message`. It
/// looks the names up once and reads each message in a single pass, so it suits
/// the elements of a long list. A field that the type lacks is absent.
template <typename Record> class RecordReader {
public:
  RecordReader() = default;
  RecordReader(const schema::MessageType *type,
               ArrayRef<RecordField<Record>> members) {
    if (!type)
      return;
    byIndex.resize(type->fields.size());
    for (const RecordField<Record> &member : members)
      if (const schema::Field *field = type->find(member.name)) {
        byIndex[field->index] = &member;
        member.set(absent, {*field, {}});
      }
  }

  Record read(ir::Message message) const {
    Record record = absent;
    record.message = message;
    for (ir::Values values : message.fields())
      if (const RecordField<Record> *member = byIndex[values.field()->index])
        member->set(record, values);
    return record;
  }

private:
  std::vector<const RecordField<Record> *> byIndex;
  Record absent;
};
} // namespace cfgc::dialect
