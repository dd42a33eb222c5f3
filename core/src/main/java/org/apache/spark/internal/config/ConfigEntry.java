package org.apache.spark.internal.config;

import scala.Function1;
import scala.Option;
import scala.collection.Iterator;

/** A setting that Spark's jars declare: its names, and how its text becomes a value. */
public abstract class ConfigEntry<T> {
  private final String key;
  private final Option<String> prependedKey;
  private final String prependSeparator;
  private final scala.collection.immutable.List<String> alternatives;
  private final Function1<String, T> valueConverter;
  private final Function1<T, String> stringConverter;
  private final String doc;
  private final boolean isPublic;
  private final String version;
  private final Option<?> bindingPolicy;

  public ConfigEntry(
      String key,
      Option<String> prependedKey,
      String prependSeparator,
      scala.collection.immutable.List<String> alternatives,
      Function1<String, T> valueConverter,
      Function1<T, String> stringConverter,
      String doc,
      boolean isPublic,
      String version,
      Option<?> bindingPolicy) {
    this.key = key;
    this.prependedKey = prependedKey;
    this.prependSeparator = prependSeparator;
    this.alternatives = alternatives;
    this.valueConverter = valueConverter;
    this.stringConverter = stringConverter;
    this.doc = doc;
    this.isPublic = isPublic;
    this.version = version;
    this.bindingPolicy = bindingPolicy;
  }

  /** The constructor that earlier versions of Spark's jars call. */
  public ConfigEntry(
      String key,
      Option<String> prependedKey,
      String prependSeparator,
      scala.collection.immutable.List<String> alternatives,
      Function1<String, T> valueConverter,
      Function1<T, String> stringConverter,
      String doc,
      boolean isPublic,
      String version) {
    this(
        key,
        prependedKey,
        prependSeparator,
        alternatives,
        valueConverter,
        stringConverter,
        doc,
        isPublic,
        version,
        Option.empty());
  }

  public abstract T readFrom(ConfigReader reader);

  public abstract String defaultValueString();

  public Option<T> defaultValue() {
    return Option.empty();
  }

  /** The text under the first of its names that is set, after that of the prepended key. */
  public Option<String> readString(ConfigReader reader) {
    Option<String> own = reader.get(key);
    for (Iterator<String> names = alternatives.iterator(); own.isEmpty() && names.hasNext(); ) {
      own = reader.get(names.next());
    }
    Option<String> prefix = prependedKey.flatMap(reader::get);
    if (prefix.isEmpty() || own.isEmpty()) {
      return own.isEmpty() ? prefix : own;
    }
    return Option.apply(prefix.get() + prependSeparator + own.get());
  }

  public String key() {
    return key;
  }

  public Option<String> prependedKey() {
    return prependedKey;
  }

  public String prependSeparator() {
    return prependSeparator;
  }

  public scala.collection.immutable.List<String> alternatives() {
    return alternatives;
  }

  public Function1<String, T> valueConverter() {
    return valueConverter;
  }

  public Function1<T, String> stringConverter() {
    return stringConverter;
  }

  public String doc() {
    return doc;
  }

  public boolean isPublic() {
    return isPublic;
  }

  public String version() {
    return version;
  }

  public Option<?> bindingPolicy() {
    return bindingPolicy;
  }
}
