package dev.firesteel.hadoop;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;
import org.slf4j.Logger;

/**
 * What the objects of one class are made of. The JDK's classes are seen through their methods, and
 * all others through their fields, transient ones included.
 */
final class Shape {
  private static final List<Class<?>> UNCHANGING =
      List.of(
          String.class,
          Enum.class,
          Class.class,
          ClassLoader.class,
          UUID.class,
          Locale.class,
          Charset.class,
          Pattern.class,
          URI.class,
          URL.class,
          InetAddress.class,
          File.class,
          Path.class,
          Logger.class,
          Configuration.class);

  /** Starts of the names of further immutable classes, and of the formats' schemas. */
  private static final List<String> UNCHANGING_NAMES =
      List.of(
          "java.math.",
          "java.time.",
          "com.google.protobuf.AbstractMessageLite",
          "com.google.protobuf.Descriptors$",
          "org.apache.avro.Schema",
          "org.apache.orc.TypeDescription",
          "org.apache.parquet.schema.");

  private static final Set<Class<?>> STATELESS =
      Set.of(
          Object.class,
          Record.class,
          Number.class,
          AbstractCollection.class,
          AbstractList.class,
          AbstractSet.class,
          AbstractMap.class);

  private static final List<Class<?>> READABLE =
      List.of(
          Collection.class,
          Map.class,
          Map.Entry.class,
          Optional.class,
          ByteBuffer.class,
          CharSequence.class,
          Date.class,
          Calendar.class,
          BitSet.class);

  private final Class<?> type;
  private final Class<?> jdkBase;
  private final List<Field> fields = new ArrayList<>();
  private final List<Object> singletons = new ArrayList<>();
  private final boolean inheritsState;
  private final boolean unchanging;
  private final boolean opaque;
  private @Nullable ObjectInstantiator<?> blanks;

  Shape(Class<?> type) {
    this.type = type;
    boolean named = ClassUtils.isPrimitiveWrapper(type) || isNamedUnchanging(type);
    boolean open = true;
    Class<?> owner = type;
    for (; !named && !owner.isArray() && !isOfJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          open &= field.trySetAccessible();
          fields.add(field);
        }
      }
    }
    jdkBase = owner;
    inheritsState = !STATELESS.contains(jdkBase);
    unchanging = named || (fields.isEmpty() && !inheritsState);
    // A copy of a connection or a stream would not work, and its content is somewhere else.
    opaque =
        !open
            || AutoCloseable.class.isAssignableFrom(type)
            || (inheritsState && !type.isArray() && !isAnyOf(jdkBase, READABLE));
    if (!unchanging && !opaque && !inheritsState) {
      findSingletons();
    }
  }

  /** Whether all records may share the object. Code may compare such a one by identity. */
  boolean isConstant(Object object) {
    for (Object singleton : singletons) {
      if (singleton == object) {
        return true;
      }
    }
    return unchanging;
  }

  /** Whether its state is out of sight, so that it can be neither watched nor copied. */
  boolean isOpaque() {
    return opaque;
  }

  /** The nearest class of the JDK's, if that has state of its own. An array's is its own class. */
  @Nullable Class<?> statefulBase() {
    return inheritsState ? jdkBase : null;
  }

  List<Field> fields() {
    return fields;
  }

  /** An instance that no constructor has touched. */
  Object blank() {
    if (blanks == null) {
      blanks = new ObjenesisStd(false).getInstantiatorOf(type);
    }
    return blanks.newInstance();
  }

  /** Gives the objects that one refers to, and its nulls. */
  void forEachPart(Object object, Consumer<@Nullable Object> action) {
    if (opaque) {
      return;
    }
    for (Field field : fields) {
      if (!field.getType().isPrimitive()) {
        action.accept(valueOf(field, object));
      }
    }
    if (!inheritsState) {
      return;
    }
    if (object instanceof Object[] array) {
      Arrays.asList(array).forEach(action);
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(action);
    } else if (object instanceof Map<?, ?> map) {
      map.keySet().forEach(action);
      map.values().forEach(action);
    } else if (object instanceof Map.Entry<?, ?> entry) {
      action.accept(entry.getKey());
      action.accept(entry.getValue());
    } else if (object instanceof Optional<?> optional) {
      action.accept(optional.orElse(null));
    } else if (object instanceof ByteBuffer buffer && buffer.hasArray()) {
      action.accept(buffer.array());
    }
  }

  /** A hash of what an object holds besides its parts. */
  int hashOfContent(Object object) {
    if (opaque) {
      return 0;
    }
    int hash = 0;
    for (Field field : fields) {
      if (field.getType().isPrimitive()) {
        hash = 31 * hash + String.valueOf(valueOf(field, object)).hashCode();
      }
    }
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return Arrays.deepHashCode(new Object[] {object});
    }
    if (inheritsState && object instanceof CharSequence text) {
      return hash + text.toString().hashCode();
    }
    return isAnyOf(jdkBase, List.of(ByteBuffer.class, Date.class, Calendar.class, BitSet.class))
        ? hash + object.hashCode()
        : hash;
  }

  private void findSingletons() {
    if (fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())
            && field.getType() == type
            && field.trySetAccessible()) {
          Optional.ofNullable(valueOf(field, null)).ifPresent(singletons::add);
        }
      }
    }
  }

  private static @Nullable Object valueOf(Field field, @Nullable Object object) {
    try {
      return field.get(object);
    } catch (IllegalAccessException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static boolean isNamedUnchanging(Class<?> type) {
    return isAnyOf(type, UNCHANGING)
        || UNCHANGING_NAMES.stream().anyMatch(name -> extendsNamed(type, name));
  }

  /** Whether the name of the class, or of a superclass, starts so. */
  static boolean extendsNamed(Class<?> type, String start) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (owner.getName().startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAnyOf(Class<?> type, List<Class<?>> kinds) {
    return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
  }

  private static boolean isOfJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }
}
