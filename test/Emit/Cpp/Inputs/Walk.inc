// Prints members of a header in text format. `walk` prints a message's fields.
#include <cstdio>
#include <initializer_list>
#include <type_traits>

inline void check(bool holds) {
  if (!holds)
    std::abort();
}

template <class T> void put(const char *field, const T &value) {
  std::printf("%s: ", field);
  if constexpr (std::is_same_v<T, std::string_view>) {
    check(value.data()[value.size()] == '\0');
    std::printf("'");
    for (char byte : value)
      std::printf("\\%03o", static_cast<unsigned char>(byte));
    std::printf("'");
  } else if constexpr (std::is_enum_v<T>) {
    if (cfgc::name(value).empty()) {
      std::printf("%d", static_cast<int>(value));
    } else {
      check(cfgc::from_name<T>(cfgc::name(value)) == value);
      std::printf("%s", cfgc::name(value).data());
    }
  } else if constexpr (std::is_floating_point_v<T>) {
    std::printf("%.17g", static_cast<double>(value));
  } else if constexpr (std::is_signed_v<T>) {
    std::printf("%lld", static_cast<long long>(value));
  } else if constexpr (std::is_unsigned_v<T>) {
    std::printf("%llu", static_cast<unsigned long long>(value));
  } else {
    std::printf("{\n");
    walk(value);
    std::printf("}");
  }
  std::printf("\n");
}

template <class T> void put(const char *field, const cfgc::Ref<T> &message) {
  if (message)
    put(field, *message);
}

template <class T> void put(const char *field, const cfgc::List<T> &list) {
  for (const T &element : list)
    put(field, element);
}

template <class K, class V>
void put(const char *field, const cfgc::Map<K, V> &map) {
  for (const auto &[key, value] : map) {
    check(&map.at(key) == &value);
    std::printf("%s {\n", field);
    put("key", key);
    put("value", value);
    std::printf("}\n");
  }
}

template <class T> void putAny(const cfgc::Any &any) {
  if (!any.as<T>())
    return;
  std::printf("[%s]", any.type_url.data());
  put("", any.as<T>());
}

// Prints a message twice: by its members, and with to_string.
template <class T> void show(const T &message, std::initializer_list<T> all) {
  walk(message);
  std::printf("#end\n%s#end\n", cfgc::to_string(message).c_str());
  for (const T &other : all)
    check((message == other) == (cfgc::to_string(message) == cfgc::to_string(other)));
}
