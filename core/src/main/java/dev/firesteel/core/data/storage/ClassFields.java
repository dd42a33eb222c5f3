package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.serializer.RecordSequence;
import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.Buffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * The fields that a {@link Fingerprinter} reads from a class's instances.
 *
 * @param name a hash that is the same in every JVM
 * @param data the fields that Java serialization would keep
 * @param rest the other fields that can be read
 * @param kind how to read what the JDK's part of the class holds
 */
record ClassFields(int name, List<Field> data, List<Field> rest, Kind kind) {
  enum Kind {
    NOTHING,
    /** Its hash code is the JDK's, and follows from its value. */
    VALUE,
    TEXT,
    SEQUENCE,
    /** A collection whose order may differ between JVMs. */
    BAG,
    MAP,
    ENTRY,
    OPTIONAL,
    UNREADABLE
  }

  private static final List<Class<?>> VALUES =
      List.of(
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Float.class,
          BigInteger.class,
          BigDecimal.class,
          UUID.class,
          Date.class,
          BitSet.class,
          Locale.class,
          URI.class,
          File.class,
          Path.class,
          Buffer.class,
          InetAddress.class,
          Charset.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class);

  private static final List<Class<?>> TEXTS =
      List.of(
          CharSequence.class,
          Number.class,
          AtomicBoolean.class,
          Pattern.class,
          Class.class,
          URL.class,
          Currency.class);

  private static final ClassValue<ClassFields> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ClassFields computeValue(Class<?> type) {
          return inspect(type);
        }
      };

  static ClassFields of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  private static ClassFields inspect(Class<?> type) {
    // A group is the same group whether or not it has spilled.
    if (RecordSequence.class.isAssignableFrom(type)) {
      return new ClassFields(0, List.of(), List.of(), Kind.SEQUENCE);
    }
    List<Field> data = new ArrayList<>();
    List<Field> rest = new ArrayList<>();
    boolean readable = true;
    Class<?> level = type;
    for (; !isTheJdks(level); level = level.getSuperclass()) {
      for (Field field : instanceFields(level)) {
        if (field.trySetAccessible()) {
          boolean kept =
              Serializable.class.isAssignableFrom(level)
                  && !Modifier.isTransient(field.getModifiers());
          (kept ? data : rest).add(field);
        } else {
          readable = false;
        }
      }
    }
    Kind kind = readable ? kindOf(level, level == type) : Kind.UNREADABLE;
    int name = type.isHidden() || level == type ? 0 : type.getName().hashCode();
    return new ClassFields(name, List.copyOf(data), List.copyOf(rest), kind);
  }

  private static boolean isTheJdks(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  private static List<Field> instanceFields(Class<?> level) {
    List<Field> fields = new ArrayList<>();
    for (Field field : level.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        fields.add(field);
      }
    }
    return fields;
  }

  /**
   * A program's subclass may override any method, so only a collection's contents are asked for.
   */
  private static Kind kindOf(Class<?> jdkClass, boolean exact) {
    if (Modifier.isAbstract(jdkClass.getModifiers()) || jdkClass == Object.class) {
      boolean empty =
          jdkClass.getName().startsWith("java.util.Abstract") || instanceFields(jdkClass).isEmpty();
      return empty ? Kind.NOTHING : Kind.UNREADABLE;
    }
    if (List.class.isAssignableFrom(jdkClass) || Deque.class.isAssignableFrom(jdkClass)) {
      return Kind.SEQUENCE;
    }
    if (Collection.class.isAssignableFrom(jdkClass)) {
      return Kind.BAG;
    }
    if (Map.class.isAssignableFrom(jdkClass)) {
      return Kind.MAP;
    }
    return exact ? kindOfLeaf(jdkClass) : Kind.UNREADABLE;
  }

  private static Kind kindOfLeaf(Class<?> type) {
    if (type.getPackageName().equals("java.time") || isOneOf(VALUES, type)) {
      return Kind.VALUE;
    }
    if (isOneOf(TEXTS, type)) {
      return Kind.TEXT;
    }
    if (Map.Entry.class.isAssignableFrom(type)) {
      return Kind.ENTRY;
    }
    return type == Optional.class ? Kind.OPTIONAL : Kind.UNREADABLE;
  }

  private static boolean isOneOf(List<Class<?>> kinds, Class<?> type) {
    for (Class<?> kind : kinds) {
      if (kind.isAssignableFrom(type)) {
        return true;
      }
    }
    return false;
  }
}
