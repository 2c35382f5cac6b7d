//===- Record.h - Reading a message into a struct -------------------------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::dialect::caffe {
/// Pairs a field's name with a member of a struct.
template <typename Record> struct Member {
  constexpr Member(StringRef name, ir::Value Record::*one)
      : name(name), one(one) {}
  constexpr Member(StringRef name, ir::Values Record::*all)
      : name(name), all(all) {}

  void set(Record &record, ir::Values values) const {
    if (one)
      record.*one = values.front();
    else
      record.*all = values;
  }

  StringRef name;
  ir::Value Record::*one = nullptr;
  ir::Values Record::*all = nullptr;
};

/// Looks names up once, and then reads each message of one type in a single
/// pass. A field that the type lacks is absent.
template <typename Record> class RecordReader {
public:
  RecordReader() = default;
  RecordReader(const schema::MessageType *type,
               ArrayRef<Member<Record>> members) {
    if (!type)
      return;
    byIndex.resize(type->fields.size());
    for (const Member<Record> &member : members)
      if (const schema::Field *field = type->find(member.name)) {
        byIndex[field->index] = &member;
        member.set(absent, {*field, {}});
      }
  }

  Record read(ir::Message message) const {
    Record record = absent;
    record.message = message;
    for (ir::Values values : message.fields())
      if (const Member<Record> *member = byIndex[values.field()->index])
        member->set(record, values);
    return record;
  }

private:
  std::vector<const Member<Record> *> byIndex;
  Record absent;
};
} // namespace cfgc::dialect::caffe
